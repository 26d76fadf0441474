package review

import (
	"errors"
	"flag"
	"io"
	"iter"
	"os"
	"slices"
	"testing"

	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/engine/search"
)

var (
	gamesFile   = flag.String("games", "", "a file of games to review, in place of the weak levels' games")
	gamesWanted = flag.Int("reviews", 2, "how many games to review")
	gamesNodes  = flag.Int("nodes", 30_000, "nodes for a close look at a position; a review has 150000")

	newSearch = func() reason.Search { return search.New(search.Options{}).Search }
)

// A referee plays claims out with searches of its own, and counts material by its own table.
type referee struct {
	*testing.T
	find reason.Search
}

func (r referee) search(game *engine.Game, nodes int) search.Line {
	found, err := r.find(r.Context(), game, search.Limits{Nodes: int64(nodes), Repeatable: true})
	if err != nil {
		return search.Line{Score: -decided}
	}
	return found.Lines[0]
}

func then(game *engine.Game, move engine.Move) *engine.Game {
	next := game.Truncated(game.Plies())
	if err := next.Play(move); err != nil {
		panic(err)
	}
	return next
}

// points returns a side's lead in half pawns.
func points(p engine.Position, side engine.Side) (sum int) {
	for square := range engine.Square(90) {
		if piece, ok := p.At(square); ok {
			worth := map[engine.Kind]int{engine.Chariot: 19, engine.Cannon: 9, engine.Horse: 9, engine.Elephant: 4, engine.Advisor: 4, engine.Pawn: 2}[piece.Kind]
			if piece.Side != side {
				worth = -worth
			}
			sum += worth
		}
	}
	return sum
}

// playOn goes on until the captures and checks have stopped. It returns what a side
// has gained since the start, where a mate is worth everything.
func (r referee) playOn(game *engine.Game, side engine.Side) int {
	for ply := 0; ; ply++ {
		line, position := r.search(game, Nodes/6), game.Position()
		if _, mates := line.Score.MateIn(); mates || len(line.Moves) == 0 {
			if (line.Score > 0) == (position.Turn() == side) {
				return 1000
			}
			return -1000
		}
		if _, captures := position.At(line.Moves[0].To); !captures && !position.InCheck() || ply >= 8 {
			return points(position, side) - points(game.Start(), side)
		}
		game = then(game, line.Moves[0])
	}
}

// mates reports whether the side to move does, by a first move and within some moves, against the referee's defence.
func (r referee) mates(game *engine.Game, first engine.Move, moves int) bool {
	winner := game.Position().Turn()
	game = then(game, first)
	for range 2*moves - 2 {
		if found := r.search(game, Nodes); len(found.Moves) > 0 {
			game = then(game, found.Moves[0])
		}
	}
	return len(game.Position().LegalMoves()) == 0 && game.Position().Turn() != winner
}

// takes reports whether the pieces that a reason names are gone at the end of its line, and no others but in even exchanges.
func takes(why reason.Reason) bool {
	taker := why.Trade.Taken[0].Side.Opponent()
	gone := map[engine.Piece]int{}
	for square := range engine.Square(90) {
		if piece, ok := why.Proof.Start().At(square); ok {
			gone[piece]++
		}
		if piece, ok := why.Proof.Position().At(square); ok {
			gone[piece]--
		}
	}
	for _, piece := range slices.Concat(why.Trade.Taken, why.Trade.Given) {
		if gone[piece]--; gone[piece] < 0 {
			return false
		}
	}
	return 50*(points(why.Proof.Position(), taker)-points(why.Proof.Start(), taker)) == why.Trade.Gain()
}

// confirms plays out a reason for a move at the end of a game. It is shown if the mate is given, the named
// pieces go or the rules so decide. It lasts if, when the engine plays on from there, a gain is
// not given back, and a position that was called worse is worse than the score before the move.
// The board itself shows a fault of position.
func (r referee) confirms(game *engine.Game, why reason.Reason, before, played search.Score) (shown, lasts bool) {
	proof, mover := why.Proof, game.Position().Turn()
	for _, move := range proof.Moves() {
		game = then(game, move)
	}
	switch why.Kind {
	case reason.PerpetualCheck, reason.PerpetualChase, reason.AllowsDraw:
		shown = game.Outcome().Over() || game.RepetitionWarning().Over()
	case reason.AllowsMate:
		shown = r.mates(proof.Truncated(1), proof.Moves()[1], why.MateIn)
	case reason.MissesMate, reason.Mates:
		shown = r.mates(proof.Truncated(0), proof.Moves()[0], why.MateIn)
	case reason.AllowsThreat, reason.MissesAttack, reason.ThreatensMate, reason.Offers, reason.StopsMate:
		shown = r.mates(engine.NewGame(why.Threat.Position), why.Threat.Move, why.MateIn)
	case reason.Saves, reason.Threatens:
		taken := then(engine.NewGame(why.Threat.Position), why.Threat.Move)
		return reason.TakesPiece(taken.Start(), why.Threat.Move), r.playOn(taken, taken.Start().Turn()) > 0
	case reason.Wins, reason.MissesWin, reason.Loses, reason.LosesToCheck, reason.LosesToFork, reason.LosesTrapped, reason.LosesGuards, reason.LosesCheaply:
		return takes(why), r.playOn(proof, why.Trade.Taken[0].Side.Opponent()) > 0
	case reason.LosesInGame:
		shown = takes(why)
	case reason.MissesOpenCannon:
		return true, -r.search(game, Nodes/3).Score > played
	default:
		after := r.search(game, Nodes/3).Score
		if game.Position().Turn() != mover {
			after = -after
		}
		return len(why.Trade.Taken) == 0 || takes(why), after < before
	}
	return shown, shown
}

func (r referee) games() iter.Seq[*engine.Game] {
	if *gamesFile == "" {
		return r.weakGames
	}
	return func(yield func(*engine.Game) bool) {
		file, err := os.Open(*gamesFile)
		if err != nil {
			r.Fatal(err)
		}
		defer file.Close()
		for reader := record.NewReader(file, record.ReadOptions{}); ; {
			game, err := reader.Next()
			if errors.Is(err, io.EOF) || err == nil && !yield(game.Game) {
				return
			} else if err != nil && !errors.As(err, new(*record.Error)) {
				r.Fatal(err)
			}
		}
	}
}

func (r referee) weakGames(yield func(*engine.Game) bool) {
	for seed := uint64(1); ; seed++ {
		game, searcher := engine.NewGame(engine.Start()), search.New(search.Options{})
		for game.Plies() < 50 && !game.Outcome().Over() {
			found, err := searcher.Search(r.Context(), game, search.Limits{Level: 1 + int(seed%2), Seed: seed, Book: true})
			if err != nil {
				r.Fatal(err)
			}
			game = then(game, found.Move)
		}
		if !yield(game) {
			return
		}
	}
}

// With -games, -reviews and -nodes this is the measurement in docs/developing.md.
func TestTurningPointsHaveReasonsThatHoldWhenPlayedOut(t *testing.T) {
	defer func(usual int) { Nodes = usual }(Nodes)
	Nodes = *gamesNodes
	r, english := referee{t, newSearch()}, view.Style{Printer: text.For("en")}
	var games, turns, explained, stated, lasting int
	kinds := map[reason.Kind]int{}
	for game := range r.games() {
		review := judged(t, game, r.find)
		for _, e := range slices.Concat(review.TurningPoints(engine.Red), review.TurningPoints(engine.Black)) {
			position, wrong := game.PositionAt(e.Ply), review.wrong(e.Ply)
			if turns++; wrong.Kind != "" {
				explained++
			}
			for _, why := range []reason.Reason{wrong, reason.For(position, review.line(e.Ply))} {
				if why.Kind == "" {
					continue
				}
				stated, kinds[why.Kind] = stated+1, kinds[why.Kind]+1
				switch shown, lasts := r.confirms(game.Truncated(e.Ply), why, review.score(e.Ply), -review.score(e.Ply+1)); {
				case !shown:
					t.Errorf("%s, %v: %q does not hold", position, e.Played, why.Full(english))
				case !lasts:
					t.Logf("%s, %v: %q does not last; the lines are %v and %v", position, e.Played, why.Full(english), review.line(e.Ply+1), review.line(e.Ply))
				default:
					lasting++
				}
			}
		}
		if games++; games == *gamesWanted {
			break
		}
	}
	t.Logf("%d games have %d turning points, and %d of those a reason", games, turns, explained)
	t.Logf("%d reasons for those and for the better moves, of which %d outlast further play: %v", stated, lasting, kinds)
	// A small sample is allowed more luck.
	share := 0.9
	if games < 50 {
		share = 0.7
	}
	if games < *gamesWanted || turns == 0 || float64(explained) < share*float64(turns) || float64(lasting) < share*float64(stated) {
		t.Error("too few turning points have a reason, or too few reasons last")
	}
}
