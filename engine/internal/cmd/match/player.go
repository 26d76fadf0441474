package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"xiangqibot/engine"
)

// entrant is an engine as the command line describes it.
type entrant struct {
	command, limit string
	options        []string
}

type answer struct {
	move   engine.Move
	score  int
	scored bool
}

type player interface {
	newGame() error
	choose(*engine.Game) (answer, error)
	dismiss()
}

// patience is how long an engine may take over any answer.
const patience = time.Minute

// program is a running UCI engine.
type program struct {
	process *exec.Cmd
	in      io.Writer
	out     *bufio.Scanner
	limit   string
	// firstRank is 1 for Fairy-Stockfish, which counts ranks from 1 to 10.
	firstRank int
}

func (e entrant) hire(limit string) (player, error) {
	if y, ok := yardsticks[e.command]; ok {
		return y, nil
	}
	words := strings.Fields(e.command)
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	p := &program{process: exec.Command(words[0], words[1:]...), limit: cmp.Or(e.limit, limit)}
	in, inErr := p.process.StdinPipe()
	out, outErr := p.process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := p.process.Start(); err != nil {
		return nil, err
	}
	p.in, p.out = in, bufio.NewScanner(out)
	if err := p.configure(e.options); err != nil {
		p.dismiss()
		return nil, err
	}
	return p, nil
}

func (p *program) configure(options []string) error {
	declared, err := p.ask("uci", "uciok")
	if err != nil {
		return err
	}
	if strings.Contains(declared, "option name UCI_Variant ") {
		p.firstRank, options = 1, append([]string{"UCI_Variant=xiangqi"}, options...)
	}
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		if !strings.Contains(declared, "option name "+name+" type") {
			return fmt.Errorf("it has no option %q", name)
		}
		if _, err := p.ask(fmt.Sprintf("setoption name %s value %s\nisready", name, value), "readyok"); err != nil {
			return err
		}
	}
	return nil
}

// ask returns what the engine says, up to the line that starts with last.
func (p *program) ask(commands, last string) (string, error) {
	watchdog := time.AfterFunc(patience, func() { _ = p.process.Process.Kill() })
	defer watchdog.Stop()
	if _, err := fmt.Fprintln(p.in, commands); err != nil {
		return "", err
	}
	var said strings.Builder
	for p.out.Scan() {
		line := p.out.Text()
		if complaint, ok := strings.CutPrefix(line, "info string error: "); ok {
			return "", errors.New(complaint)
		}
		if said.WriteString(line + "\n"); strings.HasPrefix(line, last) {
			return said.String(), nil
		}
	}
	return "", fmt.Errorf("it ended or hung without saying %s", last)
}

func (p *program) newGame() error {
	_, err := p.ask("ucinewgame\nposition startpos\nisready", "readyok")
	return err
}

func (p *program) dismiss() {
	_ = p.process.Process.Kill() // it may have ended already
	_ = p.process.Wait()
}

var (
	bestMovePattern = regexp.MustCompile(`bestmove ([a-i])(\d+)([a-i])(\d+)`)
	scorePattern    = regexp.MustCompile(`^score (cp|mate) (-?\d+)`)
)

func (p *program) choose(game *engine.Game) (a answer, err error) {
	commands := []byte("position startpos moves")
	for _, m := range game.Moves() {
		commands = fmt.Appendf(commands, " %c%d%c%d", 'a'+m.From.File(), m.From.Rank()+p.firstRank, 'a'+m.To.File(), m.To.Rank()+p.firstRank)
	}
	said, err := p.ask(string(commands)+"\ngo "+p.limit, "bestmove")
	if err != nil {
		return a, err
	}
	if score := scorePattern.FindStringSubmatch(said[max(strings.LastIndex(said, "score "), 0):]); score != nil {
		if a.score, a.scored = number(score[2]), true; score[1] == "mate" {
			a.score *= 10_000
		}
	}
	move := bestMovePattern.FindStringSubmatch(said[strings.LastIndex(said, "bestmove"):])
	if move == nil {
		return a, errors.New("it gave no move")
	}
	a.move, err = engine.ParseICCS(fmt.Sprintf("%s%d%s%d", move[1], number(move[2])-p.firstRank, move[3], number(move[4])-p.firstRank))
	return a, err
}

// number reads digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
