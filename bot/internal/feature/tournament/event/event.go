// Package event is the rules of a tournament, on values: who meets whom, what
// leaving does, and who stands where. It knows nothing of chat, clocks or SQL.
package event

import (
	"math/bits"
	"slices"
)

// A Format is a way to pair players. Formats are stored.
type Format string

// The formats.
const (
	RoundRobin       Format = "round-robin"
	DoubleRoundRobin Format = "double-round-robin"
	Swiss            Format = "swiss"
)

// The bounds on an event.
const (
	FewestPlayers = 2
	// MostRounds is for a Swiss.
	MostRounds = 15
)

// MostPlayers returns how many can take part.
func (f Format) MostPlayers() int {
	if f == Swiss {
		return 64
	}
	return 20
}

// An Exit is how a player came to leave. Exits are stored.
type Exit string

// The exits. A player who is still in has none.
const (
	Withdrew Exit = "withdrew"
	Removed  Exit = "removed"
	Absent   Exit = "absent"
)

// A Player is known by a number, from 1 for the top seed.
type Player struct {
	Exit Exit
	// Erased is set where none of the player's results count, for either side.
	Erased bool
}

// An Event is a tournament that has begun.
type Event struct {
	Format Format
	// Round is the latest of the Rounds that has been paired.
	Round, Rounds int
	// Players holds number 1 first.
	Players  []Player
	Pairings []Pairing
}

// New returns an event with no round paired. Only a Swiss takes a number of
// rounds: 0 suits it to the field, and more than the field allows are cut.
func New(format Format, players, rounds int) Event {
	cycle := players - 1 + players%2
	switch {
	case format == RoundRobin:
		rounds = cycle
	case format == DoubleRoundRobin:
		rounds = 2 * cycle
	case rounds == 0:
		// One more than it takes to leave a single player unbeaten.
		rounds = min(bits.Len(uint(players-1))+1, cycle)
	default:
		rounds = min(rounds, cycle)
	}
	return Event{Format: format, Rounds: rounds, Players: make([]Player, players)}
}

// Player returns the player with a number.
func (e *Event) Player(number int) Player { return e.Players[number-1] }

// Waiting reports whether a game has yet to end.
func (e *Event) Waiting() bool {
	return slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Result == Pending })
}

// PairRound adds the next round. It reports false if there is none: the last has
// been paired, or those left in a Swiss cannot all be given a new opponent.
func (e *Event) PairRound() bool {
	if e.Round == e.Rounds {
		return false
	}
	var round []Pairing
	if e.Format == Swiss {
		round = e.swissRound()
	} else {
		round = berger(len(e.Players), e.Round)
	}
	if len(round) == 0 {
		return false
	}
	e.Round++
	for _, p := range round {
		p.Round = e.Round
		p.Result = e.unplayed(p)
		e.Pairings = append(e.Pairings, p)
	}
	return true
}

// unplayed returns the result of a pairing that needs no game, or else Pending.
func (e *Event) unplayed(p Pairing) Result {
	redIn, blackIn := e.Player(p.Red).Exit == "", !p.Bye() && e.Player(p.Black).Exit == ""
	switch {
	case redIn && blackIn:
		return Pending
	case redIn:
		return RedByForfeit
	case blackIn:
		return BlackByForfeit
	}
	return Void
}

// Leave takes a player out, and forfeits their games that have not ended.
func (e *Event) Leave(number int, how Exit) {
	e.Players[number-1] = Player{Exit: how, Erased: e.WouldErase(number)}
	for i, p := range e.Pairings {
		if p.Result == Pending && p.Has(number) {
			e.Pairings[i].Result = e.unplayed(p)
		}
	}
}

// WouldErase reports whether leaving now would erase a player's results: in a
// round robin, until they have played half of their opponents.
func (e *Event) WouldErase(number int) bool {
	met := map[int]bool{}
	for _, p := range e.Pairings {
		if p.Has(number) && p.Result.Played() {
			met[p.Opponent(number)] = true
		}
	}
	return e.Format != Swiss && 2*len(met) < len(e.Players)-1
}

// Absentees returns those who are due to be withdrawn, having failed to begin
// two games in a row. It leaves out any for whom that would change nothing.
func (e *Event) Absentees() (numbers []int) {
	for i, player := range e.Players {
		number := i + 1
		if player.Exit != "" || !e.missedTwo(number) {
			continue
		}
		playing := slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Result == Pending && p.Has(number) })
		if playing || e.Round < e.Rounds || e.WouldErase(number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// missedTwo reports whether a player has forfeited two games in a row. It passes over
// byes, void games and wins by forfeit, which do not show whether the player was there.
func (e *Event) missedTwo(number int) bool {
	missed := 0
	for _, p := range e.Pairings {
		switch {
		case !p.Has(number):
		case p.Result == Pending || p.Result.Played():
			missed = 0
		case p.Result != Void && p.Points(number) == 0:
			if missed++; missed == 2 {
				return true
			}
		}
	}
	return false
}
