//go:build linux

package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFilesNameMayHoldAnyBytes(t *testing.T) {
	inEmptyFolder(t)
	// GBK stands for 象棋 in GBK, and ODD for bytes that are text in no encoding.
	named := strings.NewReplacer("GBK", "\xcf\xf3\xc6\xe5", "ODD", "\xff\x80%?#,\\").Replace
	err := os.Mkdir(named("GBK"), 0o700)
	for name, content := range map[string]string{"GBK/GBK.pgn": "炮二平五", "ODD.pgn": "马二进三", "GBK/ODD.toml": ""} {
		err = errors.Join(err, os.WriteFile(named(name), []byte(content), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ args, input, says, makes string }{
		{"convert GBK/GBK.pgn --to iccs", "", "h2e2", ""},
		{"convert ODD.pgn --to iccs", "", "h0g2", ""},
		{"board -o GBK.png", "", "", "GBK.png"},
		{"board -oODD.png", "", "", "ODD.png"},
		{"chat --db=ODD.db --images GBK.d", "/play 1\nh2e2\n", "h2→e2", "GBK.d"},
		{"restore ODD.db --config GBK/ODD.toml", "", "restored", "GBK/xiangqi.db"},
		{"backup GBK/ODD.bak --config GBK/ODD.toml", "", "", "GBK/ODD.bak"},
		{"restore GBK/ODD.bak", "", "no database", "xiangqi.db"},
		{"restore GBK/ODD.bak", "", "kept as xiangqi.db.replaced-", ""},
		{"chat", "/board\n", "h2→e2", ""},
		{"library add ODD.pgn GBK/GBK.pgn --db GBK.db", "", "2 added", "GBK.db"},
		{"library add GBK", "", "1 added", ""},
		{"library list", "", "1  象棋\n", ""},
		{"chat", "/library 象棋\n", "1. 象棋", ""},
		{"library remove GBK", "", "", ""},
	} {
		status, said, complaint := runBot(step.input, strings.Fields(named(step.args))...)
		if _, err := os.Stat("./" + named(step.makes)); status != 0 || err != nil || !strings.Contains(said, step.says) {
			t.Errorf("%s ends with %d and %v, and says %q and %q", step.args, status, err, said, complaint)
		}
	}
}

func TestTheTerminalTakesAPictureByItsPath(t *testing.T) {
	inEmptyFolder(t)
	const placing = "3k5/4a4/9/9/2b6/9/9/2R6/4A4/4K4"
	runBot("", "board", "--fen", placing, "-o", "my shot.png")
	dropped, err := filepath.Abs("my shot.png")
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{"/board my shot.png": placing, "'" + dropped + "'": placing, dropped: placing, "/board @nobody": "nobody"} {
		if _, said, _ := runBot(line+"\n", "chat"); !strings.Contains(said, want) {
			t.Errorf("%s is answered with %q", line, said)
		}
	}
}
