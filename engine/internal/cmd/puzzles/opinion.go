package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xiangqibot/engine"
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
	judge, err := startJudge(r.command)
	if err != nil {
		return fmt.Errorf("%s: %w", r.command, err)
	}
	defer judge.dismiss()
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
func (r review) dispute(j *judge, p puzzle) (string, error) {
	game := engine.NewGame(p.start())
	for ply, m := range p.solution {
		if ply%2 == 0 {
			if objection, err := r.objection(j, game, m); objection != "" || err != nil {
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
func (r review) objection(j *judge, game *engine.Game, m engine.Move) (string, error) {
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
	own, err := j.score(game, []engine.Move{m}, r.nodes/2)
	if err != nil {
		return "", err
	}
	rival, err := j.score(game, others, r.nodes)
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

// A judge is a running UCI engine.
type judge struct {
	process *exec.Cmd
	in      io.Writer
	out     *bufio.Scanner
	// firstRank is 1 for Fairy-Stockfish, which counts ranks from 1 to 10.
	firstRank int
}

func startJudge(command string) (*judge, error) {
	j := &judge{process: exec.Command(command)}
	in, inErr := j.process.StdinPipe()
	out, outErr := j.process.StdoutPipe()
	if err := errors.Join(inErr, outErr, j.process.Start()); err != nil {
		return nil, err
	}
	j.in, j.out = in, bufio.NewScanner(out)
	said, err := j.ask("uci", "uciok")
	if strings.Contains(said, "option name UCI_Variant ") {
		j.firstRank = 1
		_, err = j.ask("setoption name UCI_Variant value xiangqi\nisready", "readyok")
	}
	if err != nil {
		j.dismiss()
	}
	return j, err
}

func (j *judge) dismiss() {
	_ = j.process.Process.Kill() // it may have ended already
	_ = j.process.Wait()
}

// ask returns what the engine says, up to the line that starts with last.
func (j *judge) ask(commands, last string) (said string, err error) {
	defer time.AfterFunc(5*time.Minute, func() { _ = j.process.Process.Kill() }).Stop()
	if _, err := fmt.Fprintln(j.in, commands); err != nil {
		return "", err
	}
	var lines []string
	for j.out.Scan() {
		if lines = append(lines, j.out.Text()); strings.HasPrefix(j.out.Text(), last) {
			return strings.Join(lines, "\n"), nil
		}
	}
	return "", fmt.Errorf("it ended or hung without saying %s", last)
}

func (j *judge) spell(moves []engine.Move) string {
	var text []byte
	for _, m := range moves {
		for i, sq := range []engine.Square{m.From, m.To} {
			text = fmt.Appendf(text, "%s%c%d", " "[i:], 'a'+sq.File(), sq.Rank()+j.firstRank)
		}
	}
	return string(text)
}

// mateScore stands for any mate among a judge's centipawns.
const mateScore = 30_000

var scorePattern = regexp.MustCompile(`score (cp|mate) (-?\d+)`)

// score returns the worth of the best of some moves.
func (j *judge) score(game *engine.Game, among []engine.Move, nodes int) (int, error) {
	said, err := j.ask(fmt.Sprintf("position fen %s moves%s\ngo depth 30 nodes %d searchmoves%s",
		game.Start().FEN(), j.spell(game.Moves()), nodes, j.spell(among)), "bestmove")
	if err != nil {
		return 0, err
	}
	scores := scorePattern.FindAllStringSubmatch(said, -1)
	best := strings.Fields(said[strings.LastIndex(said, "bestmove"):])
	if len(scores) == 0 || len(best) < 2 || !slices.Contains(strings.Fields(j.spell(among)), best[1]) {
		return 0, fmt.Errorf("it gave no score, or ignored searchmoves: %q", best)
	}
	last := scores[len(scores)-1]
	score, err := strconv.Atoi(last[2])
	if last[1] == "mate" {
		score = mateScore * min(max(score, -1), 1)
	}
	return score, err
}
