package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/cmd/internal/program"
)

// A review puts a sample of the puzzles to another engine.
type review struct {
	command                string
	sample, nodes, winning int
	drop                   bool
}

func (r review) run(file string, random *rand.Rand) error {
	puzzles, err := load(file)
	if err != nil {
		return err
	}
	judge, err := program.Start(r.command, nil)
	if err != nil {
		return fmt.Errorf("%s: %w", r.command, err)
	}
	defer judge.Stop()
	random.Shuffle(len(puzzles), func(i, j int) { puzzles[i], puzzles[j] = puzzles[j], puzzles[i] })
	asked := min(max(r.sample, 0), len(puzzles))
	kept := slices.Clone(puzzles[asked:])
	for _, p := range puzzles[:asked] {
		dispute, err := r.dispute(judge, p)
		if err != nil {
			return fmt.Errorf("%s, on puzzle %s: %w", r.command, p.id(), err)
		}
		if dispute == "" {
			kept = append(kept, p)
			continue
		}
		fmt.Printf("%s (%s, grade %d): %s\n", p.id(), p.goal, p.grade(), dispute)
	}
	fmt.Printf("%d of %d disputed\n", len(puzzles)-len(kept), asked)
	if !r.drop {
		return nil
	}
	fmt.Println(kept)
	return save(file, kept)
}

// dispute returns the judge's first objection to a puzzle, if it has one.
func (r review) dispute(judge *program.Program, p puzzle) (string, error) {
	game := engine.NewGame(p.start())
	for ply, m := range p.solution {
		if ply%2 == 0 {
			if objection, err := r.objection(judge, game, m); objection != "" || err != nil {
				return fmt.Sprintf("at move %d, %s", ply/2+1, objection), err
			}
		}
		if err := game.Play(m); err != nil {
			return "", err
		}
	}
	return "", nil
}

// objection has the judge score the solution's move, and the best of the others.
func (r review) objection(judge *program.Program, game *engine.Game, m engine.Move) (string, error) {
	position := game.Position()
	ends := func(m engine.Move) bool {
		next, err := position.Play(m)
		return err == nil && len(next.LegalMoves()) == 0
	}
	last := ends(m)
	others := slices.DeleteFunc(position.LegalMoves(), func(other engine.Move) bool { return other == m || last && ends(other) })
	if len(others) == 0 {
		return "", nil
	}
	own, err := score(judge, game, []engine.Move{m}, r.nodes/2)
	if err != nil {
		return "", err
	}
	rival, err := score(judge, game, others, r.nodes)
	switch {
	case err != nil:
		return "", err
	case rival >= r.winning:
		return fmt.Sprintf("%s scores %d, but another move wins too, with %d", m, own, rival), nil
	case own < r.winning/2 || own-rival < r.winning/2:
		return fmt.Sprintf("%s scores only %d, and the next best %d", m, own, rival), nil
	}
	return "", nil
}

// score returns the judge's worth of the best of some moves.
func score(judge *program.Program, game *engine.Game, among []engine.Move, nodes int) (int, error) {
	answer, err := judge.Search(game, fmt.Sprint("depth 30 nodes ", nodes), among)
	if err == nil && (!answer.Scored || !slices.Contains(among, answer.Move)) {
		err = fmt.Errorf("it gave no score for %v, or ignored searchmoves", answer.Move)
	}
	return answer.Score, err
}
