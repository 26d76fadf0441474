package reason

import (
	"slices"

	"xiangqibot/engine"
)

// What a coach finds wrong where no material is lost.
const (
	OpenCannon       Kind = "open-cannon"
	MissesOpenCannon Kind = "misses-open-cannon"
	SmotheredHorse   Kind = "smothered-horse"
	CentralCannon    Kind = "central-cannon"
	ExposedGeneral   Kind = "exposed-general"
	SplitGuards      Kind = "split-guards"
	Invasion         Kind = "invasion"
	PawnCrosses      Kind = "pawn-crosses"
	ShutIn           Kind = "shut-in"
	SlowChariot      Kind = "slow-chariot"
	LosesTempo       Kind = "loses-tempo"
)

// A camp is a position as one side sees it: its own back rank is rank 0.
type camp struct {
	engine.Position
	side engine.Side
}

func (c camp) point(file, rank int) engine.Square {
	if c.side == engine.Black {
		rank = 9 - rank
	}
	return engine.NewSquare(file, rank)
}

func (c camp) rank(point engine.Square) int { return c.point(0, point.Rank()).Rank() }

func (c camp) own(kind engine.Kind) []engine.Square {
	return c.Setup().Find(engine.Piece{Side: c.side, Kind: kind})
}

func (c camp) enemy(kind engine.Kind) []engine.Square {
	return c.Setup().Find(engine.Piece{Side: c.side.Opponent(), Kind: kind})
}

func keep(points []engine.Square, wanted func(engine.Square) bool) []engine.Square {
	return slices.DeleteFunc(points, func(point engine.Square) bool { return !wanted(point) })
}

const middleFile = 4

// cannonBehind returns an enemy cannon on the middle file that has just some number of the side's guards between it and the general.
func (c camp) cannonBehind(guards int) []engine.Square {
	general := c.General(c.side)
	if general.File() != middleFile {
		return nil
	}
	for rank := c.rank(general) + 1; rank <= 9; rank++ {
		switch piece, ok := c.At(c.point(middleFile, rank)); {
		case !ok:
		case piece.Side == c.side && isGuard(piece.Kind):
			guards--
		case piece.Side != c.side && piece.Kind == engine.Cannon && guards == 0 && rank > 2:
			return []engine.Square{c.point(middleFile, rank)}
		default:
			return nil
		}
	}
	return nil
}

func (c camp) smotheredHorse() []engine.Square {
	return keep(c.own(engine.Horse), func(horse engine.Square) bool {
		return horse == c.point(middleFile, 1) && c.General(c.side) == c.point(middleFile, 0)
	})
}

// exposedGeneral is one that is off its back rank while a chariot can get at it.
func (c camp) exposedGeneral() []engine.Square {
	return keep(c.own(engine.General), func(general engine.Square) bool { return c.rank(general) > 0 && len(c.enemy(engine.Chariot)) > 0 })
}

// splitGuards returns the advisors and elephants that have left the back rank, and that their fellows do not protect.
func (c camp) splitGuards() (points []engine.Square) {
	for step, kind := range []engine.Kind{engine.Advisor, engine.Elephant} {
		pair := c.own(kind)
		if len(pair) == 2 && (abs(pair[0].File()-pair[1].File()) != step+1 || abs(pair[0].Rank()-pair[1].Rank()) != step+1) {
			points = append(points, keep(pair, func(guard engine.Square) bool { return c.rank(guard) > 0 })...)
		}
	}
	return points
}

// invaders are chariots and horses level with the palace, and cannons on the back rank.
func (c camp) invaders() []engine.Square {
	return slices.Concat(
		keep(slices.Concat(c.enemy(engine.Chariot), c.enemy(engine.Horse)), func(point engine.Square) bool { return c.rank(point) <= 2 }),
		keep(c.enemy(engine.Cannon), func(point engine.Square) bool { return c.rank(point) == 0 }))
}

func (c camp) crossedPawns() []engine.Square {
	return keep(c.enemy(engine.Pawn), func(pawn engine.Square) bool { return c.rank(pawn) <= 4 })
}

// shutIn returns the chariots that have left their corners, and have two points or fewer to go to.
func (c camp) shutIn() []engine.Square {
	return keep(c.own(engine.Chariot), func(chariot engine.Square) bool {
		room := 0
		for _, way := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
			for file, rank := chariot.File()+way[0], chariot.Rank()+way[1]; file >= 0 && file <= 8 && rank >= 0 && rank <= 9; file, rank = file+way[0], rank+way[1] {
				if _, blocked := c.At(engine.NewSquare(file, rank)); blocked {
					break
				}
				room++
			}
		}
		return room <= 2 && !c.inCorner(chariot)
	})
}

func (c camp) inCorner(point engine.Square) bool { return c.rank(point) == 0 && point.File()%8 == 0 }

// A fault is something that the board shows, by the pieces that make it.
type fault struct {
	kind Kind
	find func(camp) []engine.Square
	// plies is how long it must last.
	plies int
	// fresh is set where only the move's own doing counts, and not what it fails to mend.
	fresh bool
}

var (
	openCannon = fault{OpenCannon, func(c camp) []engine.Square { return c.cannonBehind(0) }, 2, false}
	// graveFaults can lose a game by themselves.
	graveFaults  = []fault{openCannon, {SmotheredHorse, camp.smotheredHorse, 4, false}}
	lesserFaults = []fault{
		{ExposedGeneral, camp.exposedGeneral, 4, true},
		{CentralCannon, func(c camp) []engine.Square { return c.cannonBehind(2) }, 4, false},
		{Invasion, camp.invaders, 3, true},
		{ShutIn, camp.shutIn, 4, true},
		{SplitGuards, camp.splitGuards, 4, true},
		{PawnCrosses, camp.crossedPawns, 4, true},
	}
)

// onset returns the ply at which a side's lasting fault soon appears in a line, or 0, and where its piece started.
func (l line) onset(f fault, side engine.Side) (int, engine.Square) {
	found := func(ply int) (starts []engine.Square) {
		for _, point := range f.find(camp{l.at[ply], side}) {
			starts = append(starts, l.origin(point, ply))
		}
		return starts
	}
	old := found(0)
	for ply := 1; ply <= quickPlies && ply+f.plies <= len(l.at); ply++ {
		lasting := keep(found(ply), func(start engine.Square) bool { return !f.fresh || !slices.Contains(old, start) })
		for later := ply + 1; later < ply+f.plies && len(lasting) > 0; later++ {
			still := found(later)
			lasting = keep(lasting, func(start engine.Square) bool { return slices.Contains(still, start) })
		}
		if len(lasting) > 0 {
			return ply, lasting[0]
		}
	}
	return 0, 0
}

// firstOf returns the fault that comes soonest after the move, of those that the best line is free of.
func (m mistake) firstOf(faults []fault) (found Reason) {
	if len(m.better.moves) < quickPlies {
		return found
	}
	for _, f := range faults {
		ply, about := m.played.onset(f, m.played.mover())
		if anyway, _ := m.better.onset(f, m.played.mover()); ply > 0 && anyway == 0 && (found.Kind == "" || ply < found.Proof.Plies()) {
			found = Reason{Kind: f.kind, Proof: m.played.until(ply), About: &about}
		}
	}
	return found
}

func (m mistake) graveFault() Reason {
	found, other := m.firstOf(graveFaults), m.played.mover().Opponent()
	ply, cannon := m.better.onset(openCannon, other)
	if anyway, _ := m.played.onset(openCannon, other); found.Kind == "" && ply == 1 && anyway == 0 {
		return Reason{Kind: MissesOpenCannon, Proof: m.better.until(ply), About: &cannon}
	}
	return found
}

// lesserFault looks first for a fault that the move or its reply makes, then for lost time, and then for a later fault.
func (m mistake) lesserFault() Reason {
	found := m.firstOf(lesserFaults)
	if found.Kind != "" && found.Proof.Plies() <= 2 || m.drop > values[engine.Horse] || len(m.better.moves) < quickPlies || len(m.played.moves) < quickPlies {
		return found
	}
	home, best, moved := camp{m.played.at[0], m.played.mover()}, m.better.moves[0], m.played.moves[0]
	if slices.Contains(home.own(engine.Chariot), best.From) && home.inCorner(best.From) && worth(home.Position, best.To) == 0 &&
		!slices.Contains(home.own(engine.Chariot), moved.From) && !Obvious(home.Position, best) {
		return Reason{Kind: SlowChariot, Proof: m.played.until(1), About: &best.From}
	}
	if again := m.played.moves[2]; again.From == moved.To && m.played.gain(home.side, 3) <= 0 && !m.played.at[1].InCheck() {
		threat, chased := captureThreat(m.played.at[2])
		if again.To == moved.From || chased && threat.Move.To == moved.To {
			return Reason{Kind: LosesTempo, Proof: m.played.until(3), About: &moved.From}
		}
	}
	return found
}
