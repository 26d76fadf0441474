package endgame

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/board"
)

var largeTables = flag.Bool("large", false, "also test the endings whose tables take seconds to build")

type wonEnding struct {
	fen, name  string
	mateIn     int
	firstMoves []string
}

func wonEndings(t *testing.T) (rows []wonEnding) {
	file, err := os.ReadFile("testdata/won.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(file)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		mateIn, err := strconv.Atoi(fields[1])
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, wonEnding{fields[0], fields[3], mateIn, strings.Fields(fields[2])})
	}
	return rows
}

func waitFor(t *testing.T, tables *Tables, b *board.Board) {
	t.Helper()
	if err := tables.Wait(t.Context(), b); err != nil {
		t.Fatal(err)
	}
}

func skipIfLarge(t *testing.T, b *board.Board) {
	if plans := wantedPlans(b, DefaultMemoryMB<<20); !*largeTables && plans[len(plans)-1].size() > quickSize {
		t.Skip("needs -large")
	}
}

func TestTextbookWins(t *testing.T) {
	tables := newTables(t, 0)
	for _, row := range wonEndings(t) {
		t.Run(row.name, func(t *testing.T) {
			b := setUp(t, row.fen)
			skipIfLarge(t, b)
			waitFor(t, tables, b)
			if got := tables.Probe(b); got.Verdict != Win || got.MateIn() != row.mateIn {
				t.Fatalf("%s: %+v, want mate in %d", row.fen, got, row.mateIn)
			}
			if got := winningMoves(tables, b); !slices.Equal(got, row.firstMoves) {
				t.Errorf("%s: won by %v, want %v", row.fen, got, row.firstMoves)
			}
			playOut(t, tables, row.fen)
		})
	}
}

func winningMoves(tables *Tables, b *board.Board) (moves []string) {
	for _, m := range legalMoves(b) {
		b.Make(m)
		if tables.Probe(b).Verdict == Loss {
			moves = append(moves, m.String())
		}
		b.Unmake()
	}
	slices.Sort(moves)
	return moves
}

// playOut plays the best moves of both sides under the full rules, and expects
// the side to move to win on the very ply that the tables promise.
func playOut(t *testing.T, tables *Tables, fen string) {
	t.Helper()
	b := setUp(t, fen)
	start, _ := engine.ParseFEN(fen)
	game, promised := engine.NewGame(start), tables.Probe(b)
	for !game.Outcome().Over() {
		m, result := tables.BestMove(b)
		move, err := engine.ParseICCS(m.String())
		if err != nil || game.Play(move) != nil {
			t.Fatalf("%s: %v is no move after %v (%+v)", fen, m, game.Moves(), result)
		}
		b.Make(m)
	}
	if end := game.Outcome(); !end.Decisive || end.Loser == start.Turn() || game.Plies() != promised.Plies {
		t.Errorf("%s: %+v after %d plies, but promised %+v", fen, end, game.Plies(), promised)
	}
}

// withOwnGuards gives the side to move its missing guards on their free starting
// points, and returns the position with that side as Red.
func withOwnGuards(t *testing.T, fen string) string {
	position, _ := engine.ParseFEN(fen)
	if position.Turn() == engine.Black {
		position = position.ColoursSwapped()
	}
	b := setUp(t, position.FEN())
	for sq, kind := range (d0 | f0 | c0 | g0).pieces(board.Red) {
		if kind != board.General && b.At(sq) == board.Empty && b.Count(board.Red, kind) < 2 {
			pieces := *b.Pieces()
			pieces[sq] = board.NewPiece(board.Red, kind)
			b.Setup(&pieces, board.Red, 0)
		}
	}
	return board.FEN(b.Pieces(), board.Red)
}

func TestWinsWithTheWinnersGuardsOnTheBoard(t *testing.T) {
	// In one row the added guards get in the way, even when all are free to move.
	const drawnByOwnGuards = 19
	tables := newTables(t, 0)
	for i, row := range wonEndings(t) {
		if !*largeTables && !slices.Contains([]int{0, 22}, i) {
			continue
		}
		t.Run(row.name, func(t *testing.T) {
			fen := withOwnGuards(t, row.fen)
			b := setUp(t, fen)
			waitFor(t, tables, b)
			want := Win
			if i == drawnByOwnGuards {
				want = Draw
			}
			if got := tables.Probe(b); got.Verdict != want {
				t.Fatalf("%s: %+v, want a %v", fen, got, want)
			}
			if want == Win {
				playOut(t, tables, fen)
			}
		})
	}
}
