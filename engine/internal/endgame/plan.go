package endgame

import (
	"slices"

	"xiangqibot/engine/internal/board"
)

// Sizes of tables, in entries of one byte.
const (
	// quickSize is built in about a second.
	quickSize = 12 << 20
	// largestSize holds horse and pawn against a full guard, with no help from the mirror.
	largestSize = 150 << 20
	// roomySize is as far as a table grows for the sake of moving the attacker's guards.
	roomySize = 100 << 20
)

// A plan says which table to build.
//
// All four of the attacker's own guards, free to move, would make a table 157
// times larger. But the defender can never take them, so some may be frozen
// where they stand. That only denies the attacker some moves: a win in the
// table is still a win.
type plan struct {
	force         force
	defence, home guards
	frozen        layout // posts only
}

func (p plan) admitsDefence(l layout) bool { return l.guards().within(p.defence) }
func (p plan) admitsHome(l layout) bool    { return l&p.frozen == p.frozen && l.guards() == p.home }
func (p plan) symmetric() bool             { return p.frozen.mirrored()&allPosts == p.frozen }

// rows returns how many rows the table has, and how many of them it stores.
func (p plan) rows() (all, stored int) {
	var homes, defences, lesser int
	for _, l := range allLayouts() {
		if p.admitsHome(l) {
			homes++
		}
		if p.admitsDefence(l) {
			defences++
			if l <= l.mirrored() {
				lesser++
			}
		}
	}
	if p.symmetric() {
		return defences * homes, lesser * homes
	}
	return defences * homes, defences * homes
}

func (p plan) size() int {
	_, stored := p.rows()
	return stored * p.force.formationCount()
}

// bytes returns the memory that the finished table takes.
func (p plan) bytes() int {
	const bothCamps, bytesPerCode, bytesPerFormation = 1 << 20, 4, 9
	return p.size() + bothCamps + bytesPerCode*p.force.codes() + bytesPerFormation*p.force.formationCount()
}

// peakBytes returns the memory that the table and its solver take together.
func (p plan) peakBytes() int {
	const squareSets, bytesPerLostRow = 5 * board.Squares, 24
	all, stored := p.rows()
	rowBytes := (p.force.formationCount() + 63) / 64 * 8
	return p.bytes() + (all+2*stored+squareSets)*rowBytes + all + stored*bytesPerLostRow
}

// includes reports whether the table of p has all the positions of another
// plan's, and gives the attacker all the same moves.
func (p plan) includes(other plan) bool {
	rest := other.force.all()
	for _, kind := range p.force.all() {
		if len(rest) > 0 && rest[0] == kind {
			rest = rest[1:]
		}
	}
	return len(rest) == 0 && p.home == other.home && other.defence.within(p.defence) && p.frozen&^other.frozen == 0
}

// plans returns the tables worth building for an ending, in the order to try
// them, none needing more memory than given.
func (e *ending) plans(memory int) []plan {
	var plans []plan
	if quick, ok := e.freestPlan(quickSize, memory); ok {
		plans = append(plans, quick)
	}
	if e.winsByForce() {
		return plans
	}
	large, ok := e.freestPlan(roomySize, memory)
	if !ok {
		large = e.plan(e.home & allPosts)
	}
	if !e.force.has(board.Cannon) { // for which a central guard is a screen
		large = large.parked()
	}
	switch {
	case !large.fits(largestSize, memory) || slices.Contains(plans, large):
		return plans
	case large.frozen == 0: // only this one is sure of the shortest mate
		return []plan{large}
	}
	return append(plans, large)
}

// winsByForce reports whether the attack is so strong that a search wins
// unaided, and no large table is worth its time.
func (e *ending) winsByForce() bool {
	f := &e.force
	return f.size > 1 && f.has(board.Chariot) || f.size > 2 && f.kinds[1] != board.Pawn
}

func (e *ending) plan(frozen layout) plan {
	return plan{e.force, e.defence.guards(), e.home.guards(), frozen}
}

func (p plan) fits(size, memory int) bool { return p.size() <= size && p.peakBytes() <= memory }

// freestPlan returns the plan that fits and leaves the most useful guards free to move.
func (e *ending) freestPlan(size, memory int) (best plan, ok bool) {
	posts, bestUse := e.home&allPosts, -1
	for free := posts; ; free = (free - 1) & posts { // every subset, the whole first
		if use, p := e.use(free), e.plan(posts&^free); use > bestUse && p.fits(size, memory) {
			best, bestUse = p, use
		}
		if free == 0 {
			return best, bestUse >= 0
		}
	}
}

// use rates what the attacker gains from being able to move some of its
// guards. Those on the central file must make way for the general, and a cannon
// needs a screen: an advisor against advisors, an elephant against elephants.
func (e *ending) use(free layout) int {
	use := free.count() + 4*(free&centralPosts).count()
	if e.force.has(board.Cannon) {
		own, theirs := free.guards(), e.defence.guards()
		use += min(own.advisors, 1)*(9+2*theirs.advisors) + min(own.elephants, 1)*(8+2*theirs.elephants)
	}
	return use
}

// parked moves frozen guards off the central file, where they would blind
// their general for good. The search finds the move or two into the table.
func (p plan) parked() plan {
	for _, route := range [...]struct{ centre, left, right layout }{{e1, d0, f0}, {e2, c0, g0}} {
		if p.frozen&route.centre == 0 {
			continue
		}
		p.frozen &^= route.centre
		if p.frozen&route.left == 0 {
			p.frozen |= route.left
		} else {
			p.frozen |= route.right
		}
	}
	return p
}

// wantedPlans returns the tables that would help in a position: its own, or
// the quick ones that it could be traded down to.
func wantedPlans(b *board.Board, memory int) []plan {
	if attacker, ok := soleAttacker(b); ok {
		e := endingOf(b, attacker)
		return e.plans(memory)
	}
	var plans []plan
	for _, side := range [...]board.Side{board.Red, board.Black} {
		if own := b.Attackers(side); own < 1 || own > 2 || b.Attackers(side.Opponent()) != 1 {
			continue
		}
		e := endingOf(b, side)
		whole := e.force
		for _, kind := range whole.all() {
			e.force = newForce(kind)
			if p, ok := e.freestPlan(quickSize, memory); ok {
				plans = append(plans, p)
			}
		}
	}
	return plans
}
