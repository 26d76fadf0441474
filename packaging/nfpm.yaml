# Read by packaging/build, which sets the variables.
name: xiangqibot
arch: ${ARCHITECTURE}
version: ${VERSION}
section: games
maintainer: The xiangqibot authors
license: MIT
description: |-
  Xiangqi (Chinese chess) bot for Discord and Telegram
  Members play the built-in engine or each other, hold tournaments, study games and solve puzzles.
depends:
  - libc6 (>= 2.34)
  - ca-certificates
  - passwd
contents:
  - src: ${STAGE}/xiangqibot
    dst: /usr/bin/xiangqibot
    expand: true
  - src: ${STAGE}/bot.toml
    dst: /etc/xiangqibot/bot.toml
    expand: true
    type: config|noreplace
    file_info:
      mode: 0640
  - src: packaging/xiangqibot.service
    dst: /usr/lib/systemd/system/xiangqibot.service
  - src: bot.example.toml
    dst: /usr/share/doc/xiangqibot/bot.example.toml
  - src: LICENSE
    dst: /usr/share/doc/xiangqibot/copyright
  - src: README*.md
    dst: /usr/share/doc/xiangqibot/
  - src: CHANGELOG.md
    dst: /usr/share/doc/xiangqibot/CHANGELOG.md
  - src: docs
    dst: /usr/share/doc/xiangqibot/docs
    type: tree
  - src: ${STAGE}/licences
    dst: /usr/share/doc/xiangqibot/licences
    expand: true
    type: tree
scripts:
  postinstall: packaging/postinstall
  preremove: packaging/preremove
