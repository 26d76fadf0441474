package nnue

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xiangqibot/engine/internal/board"
)

func TestVectorRoutinesAgreeWithTheirPlainTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	row := func(limit int) (r [Width]int16) {
		for i := range r {
			r[i] = int16(random.IntN(2*limit+1) - limit)
		}
		return r
	}
	for range 200 {
		a, b, c, d, weights := row(500), row(500), row(500), row(500), [2][Width]int16{row(127), row(127)}
		var fast, plain [2][Width]int16
		move(&fast[0], &a, &b, &c)
		movePlain(&plain[0], &a, &b, &c)
		capture(&fast[1], &a, &b, &c, &d)
		capturePlain(&plain[1], &a, &b, &c, &d)
		if fast != plain {
			t.Fatal("the updates differ")
		}
		if got, want := output(&a, &b, &weights), outputPlain(&a, &b, &weights); got != want {
			t.Fatalf("output %d, plain %d", got, want)
		}
	}
}

func TestIncrementalScoresEqualFreshOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	b, incremental := board.Start(), NewEvaluator(Default())
	for range 4000 {
		var list board.MoveList
		switch b.LegalMoves(&list); {
		case b.Plies() > 0 && (list.Len == 0 || random.IntN(5) < 2):
			b.Unmake()
		case !b.InCheck() && random.IntN(20) == 0:
			b.Pass()
		default:
			b.Make(list.Moves[random.IntN(list.Len)])
		}
		if random.IntN(4) == 0 {
			if got, want := incremental.Evaluate(b), NewEvaluator(Default()).Evaluate(b); got != want {
				t.Fatalf("ply %d: %d, afresh %d", b.Plies(), got, want)
			}
		}
	}
}

func TestNetworkValuesAChariot(t *testing.T) {
	pieces := board.StartingPieces()
	pieces[board.NewSquare(0, 9)] = board.Empty
	var b board.Board
	for side, sign := range []int{1, -1} {
		b.Setup(pieces, board.Side(side), 0)
		if lead := sign * NewEvaluator(Default()).Evaluate(&b); lead < 600 || lead > 2000 {
			t.Errorf("with side %d to move, an extra chariot is worth %d", side, lead)
		}
	}
}

func TestFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "network.bin")
	if err := Default().Save(path); err != nil {
		t.Fatal(err)
	}
	if n, err := Load(path); err != nil || *n != *Default() {
		t.Errorf("a saved network does not come back: %v", err)
	}
	if err := os.Truncate(path, 1000); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "not a network") {
		t.Errorf("a short file gives %v", err)
	}
}
