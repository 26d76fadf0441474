package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/cmd/internal/program"
	"xiangqibot/engine/search"
)

// report is how one game went.
type report struct {
	points int // A's, of 2
	reason string
	moves  [2]int // by A and by B
	spent  [2]time.Duration
}

// opening follows the book, choosing evenly among moves that are common and
// score about level, so that few openings come twice.
func opening(random *rand.Rand, plies int) (*engine.Game, error) {
	game := engine.NewGame(engine.Start())
	for game.Plies() < plies {
		var sound []engine.Move
		for _, m := range search.BookMoves(game.Position()) {
			if m.Games >= 6 && m.Score > 0.3 {
				sound = append(sound, m.Move)
			}
		}
		if len(sound) == 0 {
			break
		}
		if err := game.Play(sound[random.IntN(len(sound))]); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// play plays one game of a pair; red says which player has Red. An illegal
// move, a crash or a hang ends the match, whose figure it would spoil.
func (m *match) play(players [2]player, red int, pair uint64) (r report, err error) {
	game, err := opening(rand.New(rand.NewPCG(m.seed, pair)), m.openingPlies)
	for _, p := range players {
		if err == nil {
			err = p.newGame()
		}
	}
	var judge adjudicator
	for err == nil {
		if outcome := game.Outcome(); outcome.Over() {
			r.points, r.reason = 1, string(outcome.Verdict)
			if outcome.Decisive {
				r.points = 2 * (red ^ int(outcome.Loser))
			}
			break
		}
		mover, started := red^int(game.Position().Turn()), time.Now()
		var a program.Answer
		if a, err = players[mover].choose(game); err == nil {
			err = game.Play(a.Move)
		}
		if err != nil {
			return r, fmt.Errorf("%s, after %v: %w", m.entrants[mover].command, game.Moves(), err)
		}
		r.moves[mover]++
		r.spent[mover] += time.Since(started)
		if points, over := judge.hear(a, mover, game.Plies()); over && m.adjudicate {
			r.points, r.reason = points, "adjudicated"
			break
		}
	}
	return r, err
}

// adjudicator counts the plies for which both engines have said the same.
type adjudicator struct{ winning, losing, level int }

func (j *adjudicator) hear(a program.Answer, mover, ply int) (points int, over bool) {
	const winningScore, winningPlies, levelScore, levelPlies, earliestDraw = 900, 6, 35, 16, 60
	count := func(run *int, goesOn bool) {
		if *run++; !goesOn || !a.Scored {
			*run = 0
		}
	}
	forA := a.Score * (1 - 2*mover)
	count(&j.winning, forA >= winningScore)
	count(&j.losing, forA <= -winningScore)
	count(&j.level, max(forA, -forA) <= levelScore)
	switch {
	case j.winning >= winningPlies:
		return 2, true
	case j.losing >= winningPlies:
		return 0, true
	}
	return 1, j.level >= levelPlies && ply >= earliestDraw
}
