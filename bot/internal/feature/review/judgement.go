package review

import (
	"math"

	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/engine/search"
)

const (
	// A mistake and a blunder throw away at least this much of the winning chances. The engine's
	// taste can be a pawn out, so a mistake with nothing concrete to show for it must throw away more.
	mistakeLoss      = 0.10
	quietMistakeLoss = 0.15
	blunderLoss      = 0.25
	// Where the game is decided, the chances hardly move. A piece then counts as
	// thrown away if the score falls by thrownDrop, and a mate within shortMate moves counts too.
	thrownDrop = 150
	shortMate  = 3
	// A move that lets a piece be taken is dubious if the score falls by dubiousDrop, and by a tenth.
	dubiousDrop = 40
	// halfMarks is the loss of winning chances at which a move scores 50.
	halfMarks = 0.10
)

// RedChances returns Red's winning chances in each position; even where not yet judged.
func (r *Review) RedChances() []float64 {
	chances := make([]float64, r.Game.Plies()+1)
	for ply := range chances {
		switch {
		case r.Game.Plies()-ply >= len(r.Verdicts):
			chances[ply] = 0.5
		case r.Game.PositionAt(ply).Turn() == engine.Red:
			chances[ply] = r.score(ply).WinChance()
		default:
			chances[ply] = 1 - r.score(ply).WinChance()
		}
	}
	return chances
}

// A Judgement is what a finished review thinks of one move.
type Judgement struct {
	Ply          int
	Side         engine.Side
	Played, Best engine.Move
	// Loss is the share of the mover's winning chances that the move gave up, or
	// what its reason is worth if that is more. Raw scores would fill a won position with false blunders.
	Loss          float64
	Before, After view.Advantage
	Mark          record.Mark
}

// IsMistake reports whether the move is marked "?" or "??".
func (j Judgement) IsMistake() bool { return j.Mark == record.Mistake || j.Mark == record.Blunder }

// IsFaulty reports whether the move is a mistake or dubious.
func (j Judgement) IsFaulty() bool { return j.Mark != 0 && j.Mark != record.Good }

// Judge returns the judgement of the move at a ply, counting from 0.
func (r *Review) Judge(ply int) Judgement {
	side, before, after := r.Game.PositionAt(ply).Turn(), r.score(ply), r.score(ply+1)
	j := Judgement{
		Ply: ply, Side: side, Played: r.Game.Moves()[ply],
		Before: view.AdvantageOf(before, side), After: view.AdvantageOf(after, side.Opponent()),
	}
	var err error
	// No move is better than one that wins the game, whichever the engine would have chosen.
	if j.Best, err = engine.ParseICCS(r.verdict(ply).ICCS); err != nil || r.wins(ply) {
		j.Best = j.Played
	}
	var drop search.Score
	if j.Played != j.Best {
		j.Loss, drop = loss(before, after), before+after
	}
	// The move that loses by perpetual check or chase is marked even if nothing else was better.
	if drop >= thrownDrop && j.Loss < blunderLoss || ply >= r.Game.Plies()-2 {
		j.Loss = max(j.Loss, worth(r.wrong(ply), drop))
	}
	switch {
	case j.Loss >= blunderLoss:
		j.Mark = record.Blunder
	case j.Loss >= quietMistakeLoss, j.Loss >= mistakeLoss && (!r.keptLines(ply) || r.wrong(ply).IsConcrete()):
		j.Mark = record.Mistake
	case drop >= max(dubiousDrop, before/10, -before/10) && max(before, -before) < decided && r.keptLines(ply) && r.letsPieceGo(ply, drop):
		j.Mark = record.Dubious
	case r.note(ply).Only:
		j.Mark = record.Good
	}
	return j
}

// wins reports whether the move at a ply ends the game in its player's favour.
func (r *Review) wins(ply int) bool { return ply == r.Game.Plies()-1 && finalScore(r.Game) < 0 }

// letsPieceGo reports whether the best reply to a move takes a chariot, a horse or a cannon, or the move is costly and leaves one hanging.
func (r *Review) letsPieceGo(ply int, drop search.Score) bool {
	after, reply := r.Game.PositionAt(ply+1), r.line(ply+1).Moves
	return len(reply) > 0 && reason.TakesPiece(after, reply[0]) || drop >= thrownDrop && reason.Hangs(after)
}

// worth returns the least loss that a reason stands for, given the fall in the score, whatever the winning chances.
func worth(why reason.Reason, drop search.Score) float64 {
	const chariotForLittle, horseForLittle = 700, 350
	switch lost := why.Lost(); {
	case why.Kind == reason.PerpetualCheck || why.Kind == reason.PerpetualChase:
		return blunderLoss
	case drop < thrownDrop:
		return 0
	case lost != nil && lost.Kind != reason.LosesCheaply:
		return min(max(blunderLoss*(float64(lost.Trade.Gain())/chariotForLittle), mistakeLoss), blunderLoss)
	case lost != nil,
		why.Kind == reason.MissesWin && why.Trade.Gain() >= horseForLittle && why.Proof.Plies() <= 2,
		(why.Kind == reason.AllowsMate || why.Kind == reason.MissesMate) && why.MateIn <= shortMate:
		return mistakeLoss
	}
	return 0
}

// wrong returns what is wrong with the move at a ply. It takes a millisecond or so, and is kept.
func (r *Review) wrong(ply int) reason.Reason {
	why, known := r.reasons[ply]
	if !known {
		if r.reasons == nil {
			r.reasons = map[int]reason.Reason{}
		}
		why = r.against(ply, r.line(ply+1), r.line(ply))
		r.reasons[ply] = why
	}
	return why
}

func (r *Review) against(ply int, reply, best search.Line) reason.Reason {
	if !r.keptLines(ply) {
		return reason.Reason{}
	}
	moves := r.Game.Moves()[ply:]
	why := reason.Against(r.Game.Truncated(ply), moves[0], reply, best)
	// To the engine it may be a poor exchange. A player who did not find the way to win the piece back has lost it.
	if !why.IsConcrete() && best.Score+reply.Score >= thrownDrop && len(moves) > 1 && len(reply.Moves) > 0 && reply.Moves[0] == moves[1] {
		if lost := reason.InGame(r.Game.PositionAt(ply), moves); lost.Kind != "" {
			return lost
		}
	}
	return why
}

// keptLines is false where the first release judged a position: its line of one move is too little to go on.
func (r *Review) keptLines(ply int) bool { return r.note(ply).Line != "" }

// loss returns what a move gives up, from the scores of the sides to move before and after it.
func loss(before, after search.Score) float64 {
	return max(0, before.WinChance()-(1-after.WinChance()))
}

// Marks implements [command.Commentary].
func (r *Review) Marks() view.Marks {
	marks := make(view.Marks, r.Game.Plies())
	for ply := range marks {
		marks[ply] = r.Judge(ply).Mark
	}
	return marks
}

// Accuracy returns the mean mark of a side's moves, out of 100, if it made any.
func (r *Review) Accuracy(side engine.Side) (float64, bool) {
	var marks, moves float64
	for ply := range r.Game.Plies() {
		if j := r.Judge(ply); j.Side == side {
			marks += 100 * math.Exp2(-j.Loss/halfMarks)
			moves++
		}
	}
	return marks / max(moves, 1), moves > 0
}
