package event

import (
	"cmp"
	"slices"
)

// What a Swiss pairing avoids, the worst first. Each weight is more than a
// whole round can gather of those below it.
const (
	forbidden      = 1 << 48 // a second meeting, or a second bye
	giftWeight     = 1 << 46 // a bye for one who has won or lost by forfeit
	byeWeight      = 1 << 40 // for each player below the one who has the bye
	thirdWeight    = 1 << 34 // a third game running with one colour
	pointsWeight   = 1 << 19 // times the square of the difference in points
	colourWeight   = 1 << 12 // times the strength of a wish for a colour that is denied
	strongestClaim = 3
)

// An entrant is a player who is to be paired, with what their past asks of that.
type entrant struct {
	number, points int
	// met has a bit for each opponent so far, and bit 0 is for player 1.
	met                uint64
	hadBye, hadForfeit bool
	// lead is games as Red less games as Black. streak is the latest run of one colour, below zero for Black.
	lead, streak int
	// group is how many have the same points.
	group int
}

// swissRound returns the next round, or nil if there can be none.
func (e *Event) swissRound() []Pairing {
	field := e.field()
	if len(field) < FewestPlayers {
		return nil
	}
	costs := costsOf(field)
	mates := cheapestMatching(costs)
	if costs.total(mates) >= forbidden {
		return nil
	}
	if e.Round+1 < e.Rounds {
		mates = costs.sparingNextRound(mates)
	}
	var round, bye []Pairing
	for i, mate := range mates {
		switch {
		case mate < i:
		case mate == len(field):
			bye = []Pairing{{Red: field[i].number}}
		case field[i].takesRed(field[mate], len(round)):
			round = append(round, Pairing{Red: field[i].number, Black: field[mate].number})
		default:
			round = append(round, Pairing{Red: field[mate].number, Black: field[i].number})
		}
	}
	return append(round, bye...)
}

// field returns those who are still in, in the order of the table.
func (e *Event) field() (field []entrant) {
	groups := map[int]int{}
	for _, s := range e.Standings() {
		if e.Player(s.Player).Exit != "" {
			continue
		}
		player := entrant{number: s.Player, points: s.Points}
		for _, p := range e.Pairings {
			if p.Has(s.Player) {
				player.remember(p)
			}
		}
		field = append(field, player)
		groups[s.Points]++
	}
	for i := range field {
		field[i].group = groups[field[i].points]
	}
	return field
}

func (a *entrant) remember(p Pairing) {
	switch {
	case p.Bye():
		a.hadBye = true
		return
	case p.Red == a.number:
		a.lead, a.streak = a.lead+1, max(a.streak, 0)+1
	default:
		a.lead, a.streak = a.lead-1, min(a.streak, 0)-1
	}
	a.hadForfeit = a.hadForfeit || p.forfeiter() != 0
	a.met |= 1 << (p.Opponent(a.number) - 1)
}

// wish is above zero for Red, and below for Black. It is strongest after two
// games with one colour, and weakest where it is only to alternate.
func (a entrant) wish() int {
	switch {
	case abs(a.streak) > 1:
		return -cmp.Compare(a.streak, 0) * (strongestClaim + 1)
	case a.lead != 0:
		return -cmp.Compare(a.lead, 0) * min(abs(a.lead)+1, strongestClaim)
	}
	return -a.streak
}

// takesRed reports whether a has Red against b, who stands lower. Of equal
// wishes a's is granted, and with none the boards alternate.
func (a entrant) takesRed(b entrant, board int) bool {
	return cmp.Or(a.wish()-b.wish(), a.wish(), 1-2*(board%2)) > 0
}

// costsOf weighs every meeting. In an odd field, one more column is the bye.
func costsOf(field []entrant) costs {
	c := newCosts(len(field) + len(field)%2)
	for i, a := range field {
		for j := i + 1; j < len(field); j++ {
			c.set(i, j, a.costOfMeeting(field[j], j-i))
		}
		if bye := len(field); bye < len(c) {
			c.set(i, bye, a.costOfBye(bye-1-i))
		}
	}
	return c
}

// costOfBye weighs the bye for a player who has some others below them.
func (a entrant) costOfBye(below int) int64 {
	switch cost := byeWeight * int64(below); {
	case a.hadBye:
		return forbidden
	case a.hadForfeit:
		return giftWeight + cost
	default:
		return cost
	}
}

// costOfMeeting weighs a game with b, who stands some places lower.
func (a entrant) costOfMeeting(b entrant, places int) int64 {
	if a.met&(1<<(b.number-1)) != 0 {
		return forbidden
	}
	gap := int64(a.points - b.points)
	cost := pointsWeight * gap * gap
	if a.wish()*b.wish() > 0 {
		if denied := min(abs(a.wish()), abs(b.wish())); denied > strongestClaim {
			cost += thirdWeight
		} else {
			cost += colourWeight * int64(denied)
		}
	}
	// All else being equal, a group's top half meets its bottom half, and its lowest meets the next group's highest.
	if gap == 0 {
		places -= a.group / 2
	}
	return cost + int64(abs(places))
}

// sparingNextRound returns mates if another round can follow them. Otherwise it forbids
// each of their pairs in turn, and takes the cheapest matching that leaves a round, if any.
// That is needed only where there are nearly as many rounds as players.
func (c costs) sparingNextRound(mates []int) []int {
	if c.leavesARound(mates) {
		return mates
	}
	best, least := mates, int64(forbidden)
	for i, mate := range mates {
		if mate < i {
			continue
		}
		without := c.clone()
		without.set(i, mate, forbidden)
		if other := cheapestMatching(without); without.total(other) < least && c.leavesARound(other) {
			best, least = other, without.total(other)
		}
	}
	return best
}

func (c costs) leavesARound(mates []int) bool {
	next := newCosts(len(c))
	for i, row := range c {
		for j, cost := range row {
			if cost >= forbidden || mates[i] == j {
				next[i][j] = 1
			}
		}
	}
	return next.total(cheapestMatching(next)) == 0
}

func (c costs) clone() costs {
	copied := make(costs, len(c))
	for i, row := range c {
		copied[i] = slices.Clone(row)
	}
	return copied
}

func abs(n int) int { return max(n, -n) }
