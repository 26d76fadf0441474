package endgame

import (
	"slices"

	"xiangqibot/engine/internal/board"
)

// A table holds the distance to mate in an ending and in all that captures can
// make of it. Once solved it never changes.
//
// A position is the defender's layout, the attacker's own layout and the
// attackers' formation. The two layouts pick a row, and the formation a place in it.
//
// An attacker on the square of a defending piece counts as captured: that
// entry repeats the one in which it is nowhere. So any move by the defender,
// capture or not, leads to the same place in another row.
type table struct {
	plan          plan
	defence, home *camp
	formations    *formations
	// stored is how many of the defender's layouts have rows. The others are
	// looked up in the mirror.
	stored int
	// distances is for the attacker to move. The defender's turn is not stored,
	// being the worst of a few entries.
	distances []distance
}

// A distance is one more than the moves that the attacker needs to mate.
type distance uint8

const (
	noWin distance = 0
	// generalFalls marks a position in which the defender has left its general
	// open to capture. Every illegal move by the defender leads to one.
	generalFalls distance = 1
	farthest     distance = 255
)

// An entry is a position of a table, by the numbers of its three parts.
type entry struct{ defence, home, formation int }

func newTable(p plan) *table {
	t := &table{
		plan:       p,
		defence:    newCamp(board.Black, p.admitsDefence),
		home:       newCamp(board.Red, p.admitsHome),
		formations: newFormations(p.force),
	}
	t.stored = len(t.defence.layouts)
	if p.symmetric() {
		t.stored = 0
		for number, l := range t.defence.layouts {
			if number <= l.mirror {
				t.stored++
			}
		}
	}
	t.distances = make([]distance, t.stored*len(t.home.layouts)*len(t.formations.places))
	return t
}

func (t *table) row(defence, home int) int { return defence*len(t.home.layouts) + home }

func (t *table) mirrored(e entry) entry {
	return entry{t.defence.layouts[e.defence].mirror, t.home.layouts[e.home].mirror, int(t.formations.mirrors[e.formation])}
}

// attackerToMove returns the distance of e with the attacker to move.
func (t *table) attackerToMove(e entry) distance {
	if e.defence >= t.stored {
		e = t.mirrored(e)
	}
	return t.distances[t.row(e.defence, e.home)*len(t.formations.places)+e.formation]
}

// defenderToMove returns the distance of e after the longest defence, which
// is generalFalls if the defender has no legal move.
func (t *table) defenderToMove(e entry) distance {
	attackers := t.formations.places[e.formation][:t.plan.force.size]
	longest := generalFalls
	for _, m := range t.defence.layouts[e.defence].moves {
		if m.eye != nowhere && slices.Contains(attackers, m.eye) {
			continue
		}
		after := t.attackerToMove(entry{int(m.next), e.home, e.formation})
		if after == noWin {
			return noWin
		}
		longest = max(longest, after)
	}
	return longest
}

// An ending is a position in which one side has all the attackers, seen from that side.
type ending struct {
	defence, home layout
	force         force
	places        formation
}

func endingOf(b *board.Board, attacker board.Side) (e ending) {
	e.defence, e.home = layoutOf(b, attacker.Opponent()), layoutOf(b, attacker)
	e.force, e.places = forceOf(b, attacker)
	return e
}

func (t *table) find(e *ending) (found entry, ok bool) {
	if found.home = t.home.number(e.home); found.home == absent {
		return found, false
	}
	found.defence, found.formation = t.defence.number(e.defence), t.formations.number(&e.force, &e.places)
	return found, found.defence != absent && found.formation != absent
}
