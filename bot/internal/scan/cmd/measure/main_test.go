package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xiangqibot/engine"
	"xiangqibot/render"
)

func TestEachOutcomeIsCounted(t *testing.T) {
	board, err := render.PNG(render.Board{Position: engine.Start()})
	if err != nil {
		t.Fatal(err)
	}
	folder, start := t.TempDir(), strings.Fields(engine.Start().FEN())[0]
	labels := "file\tkind\tboard\n" + "a.png\tdiagram\t" + start + "\na.png\tdiagram\t9/9\na.png\tnone\t\nexpected.tsv\tnone\t\n"
	for name, data := range map[string][]byte{"a.png": board, "expected.tsv": []byte(labels)} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	const want = "   1 diagram: exact\n   1 diagram: wrong, with no doubt\n   1 none: imagined\n   1 none: refused\n"
	if err := measure(folder, &out); err != nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("%s(%v)", &out, err)
	}
}
