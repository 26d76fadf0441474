package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/alphabeta"
	"xiangqibot/engine/internal/board"
	"xiangqibot/engine/internal/bridge"
	"xiangqibot/engine/internal/cmd/internal/program"
	"xiangqibot/engine/internal/nnue"
)

// tuner is SPSA. For each pair of games it nudges every constant up or down at
// random for one player, and the other way for the other. All the constants then
// move a little towards the winner's. It works on their logarithms, so that one
// size of nudge suits them all.
type tuner struct {
	mutex      sync.Mutex
	logarithms map[string]float64
}

const (
	// Smaller nudges change too few games to be told from chance.
	nudge = 0.35
	// The share of a nudge that each game won moves a constant, at the start and at the end.
	firstRate, lastRate = 0.008, 0.002
)

func newTuner(start *alphabeta.Tuning) *tuner {
	t := &tuner{logarithms: map[string]float64{}}
	for name, value := range start.All() {
		t.logarithms[name] = math.Log(float64(*value))
	}
	return t
}

// draw returns a nudge for each constant.
func draw(random *rand.Rand) map[string]float64 {
	nudges := map[string]float64{}
	for name := range new(alphabeta.Tuning).All() {
		nudges[name] = nudge * float64(2*random.IntN(2)-1)
	}
	return nudges
}

// tuning returns the constants as they stand, plus some multiple of the nudges.
func (t *tuner) tuning(nudges map[string]float64, times float64) *alphabeta.Tuning {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	tuning := new(alphabeta.Tuning)
	for name, value := range tuning.All() {
		*value = max(int(math.Round(math.Exp(t.logarithms[name]+times*nudges[name]))), 1)
	}
	return tuning
}

// learn hears by how many games the player with the nudges beat the one with their opposites.
func (t *tuner) learn(nudges map[string]float64, lead int, progress float64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for name, by := range nudges {
		t.logarithms[name] += (firstRate + progress*(lastRate-firstRate)) * float64(lead) * by
	}
}

// tune plays the match's games between tunings near the one in a file, or near
// the built-in one if there is no such file. It rewrites the file as it goes.
func (m *match) tune(path, limit string, concurrency int) error {
	limits, ok := parseLimit(limit)
	if !ok || concurrency < 1 {
		return errors.New("-tune needs a limit such as -go 'movetime 5' or -go 'nodes 5000', and one game or more at once")
	}
	start, err := alphabeta.LoadTuning(path)
	if errors.Is(err, fs.ErrNotExist) {
		start, err = alphabeta.DefaultTuning, nil
	}
	if err != nil {
		return err
	}
	t := newTuner(start)
	tables, ctx := errgroup.WithContext(context.Background())
	for range concurrency {
		tables.Go(func() error { return m.tuneAtOneTable(ctx, t, path, limits) })
	}
	if err := tables.Wait(); err != nil {
		return err
	}
	return m.save(t, path)
}

// parseLimit reads a limit of time or of nodes. Only time charges a constant for making nodes slower.
func parseLimit(text string) (limits alphabeta.Limits, ok bool) {
	var unit string
	var count int64
	if _, err := fmt.Sscanf(text, "%s %d", &unit, &count); err != nil || count < 1 {
		return limits, false
	}
	if unit == "movetime" {
		return alphabeta.Limits{Time: time.Duration(count) * time.Millisecond}, true
	}
	return alphabeta.Limits{Nodes: count}, unit == "nodes"
}

func (m *match) tuneAtOneTable(ctx context.Context, t *tuner, path string, limits alphabeta.Limits) error {
	const pairsBetweenSaves = 100
	up, down := newTuned(limits), newTuned(limits)
	for ctx.Err() == nil {
		pair := int(m.pairsStarted.Add(1))
		if 2*pair > m.games {
			break
		}
		nudges, lead := draw(rand.New(rand.NewPCG(^m.seed, uint64(pair)))), 0
		up.limits.Tuning, down.limits.Tuning = t.tuning(nudges, 1), t.tuning(nudges, -1)
		for red := range 2 {
			game, err := m.play([2]player{up, down}, red, uint64(pair))
			if err != nil {
				return err
			}
			lead += game.points - 1
		}
		if t.learn(nudges, lead, float64(2*pair)/float64(m.games)); pair%pairsBetweenSaves == 0 {
			log.Printf("%d games", 2*pair)
			if err := m.save(t, path); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *match) save(t *tuner, path string) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	text, err := json.MarshalIndent(t.tuning(nil, 0), "", "\t")
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", append(text, '\n'), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// tuned is our own search, with constants that may change between games.
type tuned struct {
	engine *alphabeta.Engine
	limits alphabeta.Limits
	board  board.Board
}

func newTuned(limits alphabeta.Limits) *tuned {
	return &tuned{engine: alphabeta.New(2, 1, nnue.Default()), limits: limits}
}

func (p *tuned) dismiss() {}

func (p *tuned) newGame() error {
	p.engine.Forget()
	return nil
}

func (p *tuned) choose(game *engine.Game) (program.Answer, error) {
	bridge.Replay(&p.board, game)
	best := p.engine.Search(context.Background(), &p.board, p.limits).Lines[0]
	return program.Answer{Move: bridge.Unpack(best.Moves[0]), Score: best.Score, Scored: true}, nil
}
