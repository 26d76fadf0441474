package review

import (
	"errors"
	"slices"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/reason"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// findings are what a review has to tell one member.
type findings struct {
	report
	// sides is the one that the review is about, or both.
	sides []engine.Side
	// turns has the weightiest first.
	turns []turn
}

type turn struct {
	explanation
	repeats []int
}

// findingsFor is about a member's own side. To an onlooker that is the side of whoever asked for the review.
func (r report) findingsFor(tx *store.Tx, memberID int64) (findings, error) {
	f := findings{report: r, sides: r.people()}
	for _, id := range []int64{r.MemberID, memberID} {
		if side, plays := r.Scene.SideOf(id); plays {
			f.sides = []engine.Side{side}
		}
	}
	if !r.Done() {
		return f, nil
	}
	told := r.TurningPoints(f.sides...)
	if len(told) == 0 {
		told = r.TurningPoints(r.people()...)
	}
	for _, e := range told {
		explained, err := r.explain(tx, e.Ply)
		if err != nil {
			return findings{report: r}, err
		}
		f.turns = append(f.turns, turn{explained, e.Repeats})
	}
	return f, nil
}

// people returns the sides that the bot did not play, unless it played both.
func (r report) people() []engine.Side {
	both := []engine.Side{engine.Red, engine.Black}
	if people := slices.DeleteFunc(slices.Clone(both), r.isBot); len(people) > 0 {
		return people
	}
	return both
}

// isBot also knows the bot by its name in a game that was exported and has come back.
func (r report) isBot(side engine.Side) bool {
	seat := r.Scene.Seats[side]
	return seat.Holder == game.Bot || seat.Holder == game.Recorded && slices.ContainsFunc(text.Languages, func(language chat.Language) bool {
		before, after, _ := strings.Cut(text.Printer{Language: language}.Say("bot-at-level", "Level", "\n"), "\n")
		return strings.HasPrefix(seat.Name, before) && strings.HasSuffix(seat.Name, after)
	})
}

// An explanation is a move's judgement, with as much of the engine's lines as fair play allows just now.
type explanation struct {
	Judgement
	position engine.Position
	round    int
	// wrong is what is wrong with the move, and right what the best one achieves.
	wrong, right reason.Reason
	// playedLine and bestLine both start before the move.
	playedLine, bestLine *engine.Game
}

func (r *Review) explain(tx *store.Tx, ply int) (explanation, error) {
	e := explanation{Judgement: r.Judge(ply), position: r.Game.PositionAt(ply), round: view.Round(r.Game, ply), wrong: r.wrong(ply)}
	best, bestErr := fairplay.Cut(tx, e.position, r.line(ply))
	reply, replyErr := fairplay.Cut(tx, r.Game.PositionAt(ply+1), r.line(ply+1))
	if len(best.Moves) < len(r.line(ply).Moves) || len(reply.Moves) < len(r.line(ply+1).Moves) {
		e.wrong = r.against(ply, reply, best)
	}
	if r.keptLines(ply) {
		e.right = reason.For(e.position, best)
	}
	shown := func(moves []engine.Move) *engine.Game {
		return view.PlayOut(e.position, moves[:min(len(moves), keptPlies-1)])
	}
	e.playedLine, e.bestLine = shown(append([]engine.Move{e.Played}, reply.Moves...)), shown(best.Moves)
	return e, errors.Join(bestErr, replyErr)
}
