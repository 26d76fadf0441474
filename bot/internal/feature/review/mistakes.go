package review

import (
	"cmp"
	"slices"

	"xiangqibot/bot/internal/reason"
	"xiangqibot/engine"
)

const (
	// mostTurns is as many as a summary names.
	mostTurns = 5
	// lapse is how many plies may pass between two moves that make one error.
	lapse = 4
)

// An Error is a mistake, with the later moves of the same side that only make it again.
type Error struct {
	Judgement
	// Repeats are the plies of those moves.
	Repeats []int
	// weight is how much it had to do with the result.
	weight float64
}

// Mistakes returns every marked move of some sides, in the order of play.
func (r *Review) Mistakes(sides ...engine.Side) (mistakes []Judgement) {
	for ply := range r.Game.Plies() {
		if j := r.Judge(ply); j.IsMistake() && slices.Contains(sides, j.Side) {
			mistakes = append(mistakes, j)
		}
	}
	return mistakes
}

// Errors returns some sides' mistakes in the order of play, with each error once, however many moves it lasted.
func (r *Review) Errors(sides ...engine.Side) (all []Error) {
	for _, j := range r.Mistakes(sides...) {
		i := slices.IndexFunc(all, func(e Error) bool { return e.Side == j.Side && r.repeats(slices.Max(append(e.Repeats, e.Ply)), j.Ply) })
		if i < 0 {
			i, all = len(all), append(all, Error{Judgement: j})
		} else {
			all[i].Repeats = append(all[i].Repeats, j.Ply)
		}
		// A mistake that the opponent let pass did less to decide the game.
		weight := j.Loss
		if j.Ply+1 < r.Game.Plies() && r.Judge(j.Ply+1).IsMistake() {
			weight /= 2
		}
		all[i].weight = max(all[i].weight, weight)
	}
	return all
}

// repeats reports whether one side's mistakes at two plies are the same. They must have the same topic.
// They must also come soon after each other with no piece lost in between, or be about a piece that has stood still.
func (r *Review) repeats(earlier, later int) bool {
	first, soon := r.topic(earlier), later-earlier <= lapse
	switch {
	case first != r.topic(later):
		return false
	case first.kind == "":
		return soon && r.Judge(earlier).Best == r.Judge(later).Best
	}
	moves, still := r.Game.Moves(), first.kind == reason.Loses || first.kind == reason.MissesWin
	for ply := earlier + 1; ply <= later; ply++ {
		still = still && reason.Origin(moves[:ply], moves[ply].From) != first.piece
		soon = soon && ((ply-earlier)%2 == 0 || !reason.TakesPiece(r.Game.PositionAt(ply), moves[ply]))
	}
	return soon || still
}

// A topic is what a mistake is about. A piece is known by where it began the game.
type topic struct {
	kind  reason.Kind
	piece engine.Square
}

func (r *Review) topic(ply int) topic {
	why := r.wrong(ply)
	switch lost := why.Lost(); {
	case why.Kind == reason.MissesMate || why.Kind == reason.MissesAttack:
		return topic{kind: reason.MissesMate}
	case lost != nil:
		why.Kind, why.About = reason.Loses, lost.About
	case why.About == nil || why.Kind == reason.AllowsMate:
		return topic{kind: why.Kind}
	}
	return topic{why.Kind, reason.Origin(r.Game.Moves()[:ply], *why.About)}
}

// TurningPoints returns the few errors of some sides that did most to decide the game, the weightiest first.
func (r *Review) TurningPoints(sides ...engine.Side) []Error {
	all := r.Errors(sides...)
	// A piece that one side leaves hanging and the other does not take is told once.
	all = slices.DeleteFunc(all, func(e Error) bool {
		missed := r.topic(e.Ply)
		return len(sides) > 1 && missed.kind == reason.MissesWin && e.Ply > 0 && r.Judge(e.Ply-1).IsMistake() &&
			r.topic(e.Ply-1) == topic{reason.Loses, missed.piece}
	})
	slices.SortStableFunc(all, func(a, b Error) int { return cmp.Compare(b.weight, a.weight) })
	return all[:min(len(all), mostTurns)]
}
