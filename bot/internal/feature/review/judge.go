package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// Nodes is what a close look at a position gets, until a game is so long that
// fullDepthPlies' worth must be shared among its positions.
var Nodes = 150_000

const (
	// Every position gets a first look, with this share of the nodes.
	firstShare = 3
	// reviewPace is about the most that a position takes, on average over a game.
	reviewPace     = 150 * time.Millisecond
	fullDepthPlies = 160

	// A move is looked at closely if it changes the winning chances by surprisingChances,
	// or the score by surprisingScore in a game that is not yet lopsided.
	surprisingChances = 0.06
	surprisingScore   = 150
	lopsided          = 1500

	// The other moves get this share of a position's nodes, to see whether the best stands alone.
	othersShare = 6
	// onlyMoveGap is what every other move must give up of the winning chances.
	onlyMoveGap = 0.20
	// keptPlies is as much of a line as a reason reads.
	keptPlies = 13

	// decided stands for a position that the rules have already settled.
	decided = 10_000
)

// A Review is the engine's verdicts on a game's positions, as far as it has got.
type Review struct {
	GameID int64
	// MemberID asked for it, in ChannelID.
	MemberID, ChannelID int64
	Game                *engine.Game
	// Verdicts has one for each position judged so far, the last position first.
	Verdicts coach.Verdicts
	// notes go with the verdicts. Those of the first release have none.
	notes []note
	// reasons holds, by ply, those that have been read from the lines so far.
	reasons map[int]reason.Reason
}

type note struct {
	// Line is the engine's best play from the position, in ICCS.
	Line string `json:"line,omitempty"`
	// Only is set if the game's move was the only good one, and took some finding.
	Only bool `json:"only,omitempty"`
	// Close is set if the position has had a close look.
	Close bool `json:"close,omitempty"`
}

// cost returns about how much search time a game's review takes.
func cost(game *engine.Game) time.Duration {
	return time.Duration(min(game.Plies(), fullDepthPlies)+1) * reviewPace
}

// positions returns every position of a game, for the fair-play gate.
func positions(game *engine.Game) []engine.Position {
	all := make([]engine.Position, game.Plies()+1)
	for ply := range all {
		all[ply] = game.PositionAt(ply)
	}
	return all
}

// Done reports whether every position has been judged.
func (r *Review) Done() bool { return len(r.Verdicts) > r.Game.Plies() }

// Percent returns how much of the game has been judged.
func (r *Review) Percent() int { return 100 * len(r.Verdicts) / (r.Game.Plies() + 1) }

// JudgeNext judges one more position. It works back from the end, so that it
// knows what came of the game's move. All that it does follows from the game's
// moves alone. After an error the review must be loaded afresh.
func (r *Review) JudgeNext(ctx context.Context, find reason.Search) error {
	ply := r.Game.Plies() - len(r.Verdicts)
	r.Verdicts = append(r.Verdicts, coach.Verdict{})
	r.notes = append(r.notes, make([]note, len(r.Verdicts)-len(r.notes))...)
	if ply == r.Game.Plies() && r.Game.Outcome().Over() {
		r.Verdicts[0].Score, r.notes[0].Close = finalScore(r.Game), true
		return nil
	}
	part := r.Game.Truncated(ply)
	best, err := find.Line(ctx, part, r.limits(firstShare))
	if err != nil {
		return err
	}
	if r.keep(ply, best); ply == r.Game.Plies() {
		return nil
	}
	if r.surprises(ply) && r.affordsCloseLook() {
		if err := errors.Join(r.lookClosely(ctx, find, ply+1), r.lookClosely(ctx, find, ply)); err != nil {
			return err
		}
	}
	return r.useHindsight(ctx, find, part)
}

func (r *Review) limits(share int) search.Limits {
	nodes := Nodes * fullDepthPlies / max(r.Game.Plies(), fullDepthPlies) / share
	return search.Limits{Nodes: int64(nodes), Repeatable: true}
}

func (r *Review) keep(ply int, best search.Line) {
	i := r.Game.Plies() - ply
	r.Verdicts[i] = coach.Verdict{ICCS: best.Moves[0].String(), Score: best.Score}
	r.notes[i].Line = strings.Trim(fmt.Sprint(best.Moves[:min(len(best.Moves), keptPlies)]), "[]")
}

// surprises reports whether the move at a ply came to much less, or much more, than the search expected.
func (r *Review) surprises(ply int) bool {
	expected, got := r.score(ply), -r.score(ply+1)
	return math.Abs(expected.WinChance()-got.WinChance()) >= surprisingChances ||
		max(expected-got, got-expected) >= surprisingScore && max(expected, -expected, got, -got) < lopsided
}

// affordsCloseLook keeps close looks to about half of the positions, however wild the game.
func (r *Review) affordsCloseLook() bool {
	const headStart = 4
	taken := 0
	for _, noted := range r.notes {
		if noted.Close {
			taken++
		}
	}
	return 2*taken < len(r.notes)+headStart
}

func (r *Review) lookClosely(ctx context.Context, find reason.Search, ply int) error {
	if r.note(ply).Close {
		return nil
	}
	r.notes[r.Game.Plies()-ply].Close = true
	// Where the game's move is the best, its line has had the later positions' searches too.
	if ply < r.Game.Plies() && ply > r.Game.Plies()-len(r.Verdicts)+1 && r.verdict(ply).ICCS == r.Game.Moves()[ply].String() {
		return nil
	}
	best, err := find.Line(ctx, r.Game.Truncated(ply), r.limits(1))
	if err == nil {
		r.keep(ply, best)
	}
	return err
}

// useHindsight prefers what came of the game's move, after a part of the game, to
// what a search foresaw. So a combination that was played out is seen from its start.
func (r *Review) useHindsight(ctx context.Context, find reason.Search, part *engine.Game) error {
	ply, position := part.Plies(), part.Position()
	move, reply := r.Game.Moves()[ply], r.line(ply+1)
	played := search.Line{Moves: append([]engine.Move{move}, reply.Moves...), Score: plyEarlier(reply.Score)}
	foreseen, surprising := r.line(ply), r.surprises(ply)
	if foreseen.Moves[0] != move && (!surprising || played.Score < foreseen.Score) {
		return nil
	}
	// The last position's score says who has won, but not that it is by mate.
	if _, mates := foreseen.Score.MateIn(); mates && len(reply.Moves) == 0 {
		played.Score = foreseen.Score
	}
	r.keep(ply, played)
	// The other moves matter if this one has disappointed, or may earn a "!".
	disappoints := surprising && played.Score < foreseen.Score
	notable := played.Score.WinChance() >= onlyMoveGap && len(search.BookMoves(position)) == 0 && !reason.Obvious(position, move)
	limits := r.limits(othersShare)
	limits.Moves = slices.DeleteFunc(position.LegalMoves(), func(m engine.Move) bool { return m == move })
	if len(limits.Moves) == 0 || !disappoints && !notable {
		return nil
	}
	if disappoints {
		limits.Nodes = r.limits(firstShare).Nodes
	}
	other, err := find.Line(ctx, part, limits)
	if err != nil {
		return err
	}
	if disappoints && other.Score > played.Score {
		r.keep(ply, other)
	}
	r.notes[len(r.notes)-1].Only = notable && played.Score.WinChance()-other.Score.WinChance() >= onlyMoveGap
	return nil
}

// plyEarlier returns the score of the move that led to a position with some score.
func plyEarlier(score search.Score) search.Score {
	switch _, mates := score.MateIn(); {
	case mates && score > 0:
		return 1 - score
	case mates:
		return -1 - score
	}
	return -score
}

// finalScore is the side to move's, in a game that the rules have ended.
func finalScore(game *engine.Game) search.Score {
	switch outcome := game.Outcome(); {
	case !outcome.Decisive:
		return 0
	case outcome.Loser == game.Position().Turn():
		return -decided
	}
	return decided
}

func (r *Review) verdict(ply int) coach.Verdict { return r.Verdicts[r.Game.Plies()-ply] }

// score returns the score after some plies for the side to move, in a review that is done.
func (r *Review) score(ply int) search.Score { return r.verdict(ply).Score }

func (r *Review) note(ply int) note {
	if i := r.Game.Plies() - ply; i < len(r.notes) {
		return r.notes[i]
	}
	return note{}
}

// line returns the engine's play after some plies, or as much of it as was kept.
func (r *Review) line(ply int) search.Line {
	line := search.Line{Score: r.score(ply)}
	for written := range strings.FieldsSeq(cmp.Or(r.note(ply).Line, r.verdict(ply).ICCS)) {
		if move, err := engine.ParseICCS(written); err == nil {
			line.Moves = append(line.Moves, move)
		}
	}
	return line
}
