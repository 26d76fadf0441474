// Command match plays two engines against each other, each opening twice with
// the colours swapped, and reports A's Elo over B with its 95% interval.
//
//	match -a './new' -b './old' -go 'nodes 10000' -games 2000 -sprt 0,10
//
// An engine is the command line of a UCI program, or a built-in player:
// "random"; "one-reply", which sees a move and the answer to it; or "adaptive",
// which follows the results at its table.
//
// With -tune it plays our own search against itself, to tune its constants:
//
//	match -tune tuning.json -go 'movetime 5' -games 10000
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// match is a match's settings and its standing.
type match struct {
	entrants     [2]entrant
	games        int
	warmUp       int
	openingPlies int
	seed         uint64
	adjudicate   bool
	test         *sequentialTest

	pairsStarted atomic.Int64
	mutex        sync.Mutex
	tally        tally
}

func main() {
	var m match
	limit := flag.String("go", "nodes 10000", "what follows go, for both engines")
	for i, name := range []string{"a", "b"} {
		e := &m.entrants[i]
		flag.StringVar(&e.command, name, "", "engine "+name)
		flag.StringVar(&e.limit, name+"-go", "", "what follows go, for this engine alone")
		flag.Func(name+"-option", "NAME=VALUE; may be repeated", func(option string) error {
			e.options = append(e.options, option)
			return nil
		})
	}
	flag.IntVar(&m.games, "games", 200, "most games to play")
	flag.IntVar(&m.warmUp, "warm-up", 0, "games to play first, and not count")
	flag.IntVar(&m.openingPlies, "plies", 10, "length of the openings, which come from the book")
	flag.Uint64Var(&m.seed, "seed", 1, "seed of the openings")
	flag.BoolVar(&m.adjudicate, "adjudicate", true, "end a game when both engines agree that it is won, or dead level")
	flag.Func("sprt", "ELO0,ELO1: stop when a sequential test accepts either, with 5% errors", func(bounds string) error {
		m.test = new(sequentialTest)
		_, err := fmt.Sscanf(bounds, "%g,%g", &m.test.elo0, &m.test.elo1)
		return err
	})
	concurrency := flag.Int("concurrency", 2, "games at once")
	tuningPath := flag.String("tune", "", "tune the search's constants into this file, instead of playing -a against -b")
	flag.Parse()
	var err error
	if *tuningPath != "" {
		err = m.tune(*tuningPath, *limit, *concurrency)
	} else {
		err = m.run(*limit, *concurrency)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (m *match) run(limit string, concurrency int) error {
	if m.entrants[0].command == "" || m.entrants[1].command == "" || m.games < 2 || concurrency < 1 {
		return errors.New("name both engines, with -a and -b, and play at least two games, one or more at once")
	}
	tables, ctx := errgroup.WithContext(context.Background())
	for range concurrency {
		tables.Go(func() error { return m.playAtOneTable(ctx, limit) })
	}
	if err := tables.Wait(); err != nil {
		return err
	}
	fmt.Println(m.tally.details())
	fmt.Println(m.standing())
	return nil
}

func (m *match) playAtOneTable(ctx context.Context, limit string) error {
	var players [2]player
	for i, e := range m.entrants {
		p, err := e.hire(limit)
		if err != nil {
			return fmt.Errorf("%s: %w", e.command, err)
		}
		defer p.dismiss()
		players[i] = p
	}
	for ctx.Err() == nil {
		pair := int(m.pairsStarted.Add(1))
		if 2*pair > m.warmUp+m.games {
			break
		}
		var games [2]report
		for red := range games {
			var err error
			if games[red], err = m.play(players, red, uint64(pair)); err != nil {
				return err
			}
			for i, points := range [...]int{games[red].points, 2 - games[red].points} {
				if a, ok := players[i].(*adaptive); ok {
					a.learn(points)
				}
			}
		}
		if 2*pair > m.warmUp && m.record(games) {
			break
		}
	}
	return nil
}

// record counts a pair of games, and reports whether the test is decided.
func (m *match) record(games [2]report) (decided bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.tally.add(games)
	if m.tally.pairCount()%25 == 0 {
		log.Print(m.standing())
	}
	return m.test != nil && m.test.verdict(&m.tally) != undecided
}

func (m *match) standing() string {
	if m.test == nil {
		return m.tally.String()
	}
	return fmt.Sprintf("%v LLR %.2f %s", &m.tally, m.test.logLikelihoodRatio(&m.tally), m.test.verdict(&m.tally))
}
