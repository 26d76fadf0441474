#!/usr/bin/env bash
# Rounds of self-play, training and a sequential test, on every core and at the
# lowest priority. Each round trains on from the network, and replaces it only if
# the new one passes. Killed and run again, it loses at most the training or the
# test that was under way. It needs Linux. docs/training.md describes the
# settings and the folder's files.
set -euo pipefail

name() { printf 'round-%04d' "$1"; }

played() { find . -name 'round-*.count' -exec cat {} + | awk '{ sum += $1 } END { printf "%d", sum }'; }

# group_seconds prints the CPU time of this process group, ended children included.
group_seconds() {
  { cat /proc/[0-9]*/stat 2>/dev/null || true; } | sed 's/.*) //' |
    awk -v group="$group" -v ticks="$(getconf CLK_TCK)" \
      '$3 == group { sum += $12 + $13 + $14 + $15 } END { printf "%d", sum / ticks }'
}

tally() {
  local total=$((earlier_seconds + $(group_seconds)))
  if ((total > $(<cpu-seconds))); then
    echo "$total" >"cpu-seconds.$BASHPID"
    mv "cpu-seconds.$BASHPID" cpu-seconds
  fi
}

# await runs a command in the background, where a signal need not wait for it.
# It tries again after a failure, such as a match's that was starved of CPU.
await() {
  for _ in 1 2 3; do
    "$@" &
    wait $! && return
  done
  echo "$1 has failed three times" >&2
  exit 1
}

play() {
  exec ./selfplay -masters "$masters" -network old.net -nodes "${NODES:-200}" -positions "${POSITIONS:-20000000}" \
    -o "$(name "$1").samples" >unfinished.count
}

learn() {
  local this ahead flags
  this=$(name "$1")
  read -ra flags <<<"${TRAIN:-}"
  # Training takes one core, so the others start on the next round.
  play $(($1 + 1)) &
  ahead=$!
  await ./train -masters "$masters" -from old.net -o unfinished.net "${flags[@]}" ./*.samples
  mv unfinished.net "$this.net"
  kill "$ahead" 2>/dev/null || true
  wait "$ahead" || true
}

run_round() {
  local this earlier result verdict='The network stays.'
  this=$(name "$1")
  # The copy keeps a checkout's other uses from changing the network within a round.
  [ -f "$this.net" ] || cp "$network" old.net
  if [ ! -f "$this.count" ]; then
    await play "$1"
    mv unfinished.count "$this.count"
  fi
  [ -f "$this.net" ] || learn "$1"
  if [ ! -f "$this.match" ]; then
    await ./match -a "./uci -network $this.net" -b './uci -network old.net' -a-option Hash=2 -b-option Hash=2 \
      -go 'nodes 2000' -games "${GAMES:-3000}" -sprt 0,15 -seed "$1" -concurrency "$(nproc)" >unfinished.match
    mv unfinished.match "$this.match"
  fi
  result=$(tail -n 1 "$this.match")
  if [[ $result == *passed ]]; then
    cp "$this.net" "$network.new"
    mv "$network.new" "$network"
    verdict="It has replaced $network."
    # The new network has learnt these, and their scores would only pull the next one back.
    for earlier in $(seq "$1"); do rm -f "$(name "$earlier").samples"; done
  fi
  tally
  echo "$this, after $(played) positions and $(<cpu-seconds) seconds of CPU: $result. $verdict" | tee -a results
}

finish() {
  tally
  jobs -p | xargs -r kill 2>/dev/null || true
}

main() {
  if [ $# -lt 2 ] || [ $# -gt 3 ]; then
    echo "usage: [NETWORK=FILE] [POSITIONS=N] [NODES=N] [TRAIN=FLAGS] [GAMES=N] $0 MASTERS.tsv.gz FOLDER [ROUNDS]" >&2
    exit 1
  fi
  local tools session round=1
  tools=$(realpath "$(dirname "$0")")
  masters=$(realpath -e "$1")
  network=$(realpath -e "${NETWORK:-$tools/../nnue/network.bin}")
  mkdir -p "$2"
  cd "$2"
  exec 9>lock
  if ! flock -w 10 9; then
    echo "rounds are running in $2 already" >&2
    exit 1
  fi

  read -r _ _ group session _ < <(sed 's/.*) //' /proc/$$/stat)
  renice -n 19 -p $$ >/dev/null
  # Linux may share the cores between sessions first, whatever their processes' priorities.
  if [ "$session" = $$ ] && [ -w /proc/$$/autogroup ]; then echo 19 >/proc/$$/autogroup; fi

  touch results
  [ -s cpu-seconds ] || echo 0 >cpu-seconds
  earlier_seconds=$(($(<cpu-seconds) - $(group_seconds)))
  trap finish EXIT
  while sleep 20; do tally; done 9>&- &

  await go build -C "$tools" -o "$PWD/" ./selfplay ./train ./match ./uci
  while grep -q "^$(name $round)," results; do round=$((round + 1)); done
  for _ in $(seq "${3:-1000}"); do
    run_round $((round++))
  done
}

# Bash reads a script as it goes. This line leaves nothing for an edit to disturb.
main "$@"; exit
