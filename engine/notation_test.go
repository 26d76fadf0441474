package engine_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"xiangqibot/engine"
)

func TestNames(t *testing.T) {
	traditional := strings.NewReplacer("帅", "帥", "将", "將", "马", "馬", "车", "車", "进", "進", "后", "後")
	for _, row := range cases(t, "notation.tsv") {
		p, m := position(t, row["fen"]), move(t, row["iccs"])
		for notation, want := range map[engine.Notation]string{
			engine.Chinese: row["chinese"], engine.Traditional: traditional.Replace(row["chinese"]),
			engine.WXF: row["wxf"], engine.ICCS: row["iccs"],
		} {
			if got := p.Name(m, notation); got != want {
				t.Errorf("%s: %s is named %s, want %s", row["fen"], m, got, want)
			}
		}
	}
}

func TestTypedMoves(t *testing.T) {
	for _, row := range cases(t, "typed-moves.tsv") {
		m, err := position(t, row["fen"]).ReadMove(row["typed"])
		got := m.String()
		if refusal, ok := errors.AsType[*engine.MoveError](err); ok {
			got = string(refusal.Problem)
		}
		if got != row["expected"] {
			t.Errorf("%s: %s gives %s, want %s", row["fen"], row["typed"], got, row["expected"])
		}
	}
}

func TestAnIllegalMoveSaysWhy(t *testing.T) {
	const ending = "3k5/9/9/9/4r4/2B6/9/4N4/R8/3AK4 w"
	for _, c := range []struct {
		fen, typed string
		want       engine.Reason
	}{
		{startFEN, "炮三平五", engine.NoSuchPiece},
		{startFEN, "e4e5", engine.NoSuchPiece},
		{startFEN, "h9g7", engine.OpponentsPiece},
		{startFEN, "车一退一", engine.OffTheBoard},
		{startFEN, "马二平三", engine.NotHowItMoves},
		{startFEN, "马二进六", engine.NotHowItMoves},
		{startFEN, "a0a0", engine.NotHowItMoves},
		{startFEN, "兵七退一", engine.PawnRetreats},
		{startFEN, "兵七平六", engine.PawnBeforeRiver},
		{startFEN, "仕四进三", engine.LeavesPalace},
		{ending, "相七进五", engine.CrossesRiver},
		{startFEN, "车一平二", engine.OwnPieceThere},
		{startFEN, "马二进四", engine.HorseLeg},
		{"3k5/9/9/9/9/9/9/9/3R5/2B1K4 b", "d9e9", engine.FacingGenerals},
		{"5k3/9/9/9/9/9/9/9/3R5/2B1K4 w", "相七进五", engine.ElephantEye},
		{startFEN, "车一进五", engine.BlockedLine},
		{startFEN, "炮二进六", engine.BlockedLine},
		{startFEN, "炮二进五", engine.NeedsOneScreen},
		{ending, "马五进四", engine.ExposesGeneral},
		{"3k5/9/9/9/4r4/9/9/9/R8/4K4 w", "车九进一", engine.StillInCheck},
		// The rear chariot would leave the board, so the front one is meant.
		{"3k5/9/9/9/R8/9/P8/9/9/R3K4 w", "车九退三", engine.BlockedLine},
	} {
		_, err := position(t, c.fen).ReadMove(c.typed)
		if refusal, ok := errors.AsType[*engine.MoveError](err); !ok || refusal.Reason != c.want || refusal.Text != c.typed {
			t.Errorf("%s: got %v, want %s", c.typed, err, c.want)
		}
	}
}

func TestAnAmbiguousMoveListsItsCandidates(t *testing.T) {
	_, err := engine.Start().ReadMove("炮平五")
	want := []engine.Move{move(t, "b2e2"), move(t, "h2e2")}
	if refusal, ok := errors.AsType[*engine.MoveError](err); !ok || !slices.Equal(refusal.Candidates, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestCoordinates(t *testing.T) {
	if sq, err := engine.ParseSquare("H2"); err != nil || sq != engine.NewSquare(7, 2) || sq.String() != "h2" {
		t.Errorf("H2 is %v, %v", sq, err)
	}
	for _, text := range []string{"", "j2", "h", "h10", "2h", "h:"} {
		if sq, err := engine.ParseSquare(text); err == nil {
			t.Errorf("%q is read as %s", text, sq)
		}
	}
	for _, text := range []string{"", "C2=5", "h2e", "h2e2e"} {
		if m, err := engine.ParseICCS(text); err == nil {
			t.Errorf("%q is read as %s", text, m)
		}
	}
	if _, err := engine.Start().Play(engine.Move{From: 0, To: 200}); err == nil {
		t.Error("a move off the board is played")
	}
}

func FuzzReadMove(f *testing.F) {
	for i, row := range cases(f, "typed-moves.tsv") {
		if i%5 == 0 {
			f.Add(row["fen"], row["typed"])
		}
	}
	f.Fuzz(func(t *testing.T, fen, typed string) {
		p, err := engine.ParseFEN(fen)
		if err != nil {
			p = engine.Start()
		}
		m, err := p.ReadMove(typed)
		refusal, refused := errors.AsType[*engine.MoveError](err)
		switch {
		case !refused && !slices.Contains(p.LegalMoves(), m):
			t.Fatalf("%s is not legal", m)
		case refused && (refusal.Problem == engine.Illegal) != (refusal.Reason != ""),
			refused && (refusal.Problem == engine.Ambiguous) != (len(refusal.Candidates) > 1):
			t.Fatalf("%#v contradicts itself", refusal)
		}
	})
}
