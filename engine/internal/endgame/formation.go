package endgame

import (
	"slices"

	"xiangqibot/engine/internal/board"
)

// maxAttackers is the most attackers that a table has.
const maxAttackers = 3

// A force lists the kinds of a side's attackers, in rising order.
type force struct {
	kinds [maxAttackers]board.Kind
	size  int
}

func newForce(kinds ...board.Kind) (f force) {
	f.size = copy(f.kinds[:], kinds)
	return f
}

// forceOf returns the force of a side that has at most maxAttackers, and where it stands.
func forceOf(b *board.Board, side board.Side) (f force, places formation) {
	for kind := board.Horse; kind <= board.Pawn; kind++ {
		for _, sq := range b.Places(side, kind) {
			if sq != nowhere {
				f.kinds[f.size], places[f.size] = kind, sq.SeenBy(side)
				f.size++
			}
		}
	}
	return f, places
}

func (f *force) all() []board.Kind { return f.kinds[:f.size] }

func (f *force) has(kind board.Kind) bool { return slices.Contains(f.all(), kind) }

// formationCount returns how many formations the force has, without listing them.
func (f *force) formationCount() int {
	count, alike := 1, 0
	for i, kind := range f.all() {
		if alike++; i == 0 || kind != f.kinds[i-1] {
			alike = 1
		}
		places := board.Squares + 1
		if kind == board.Pawn {
			places = pawnPlaces + 1
		}
		count = count * (places + alike - 1) / alike
	}
	return count
}

// A formation is where each attacker of a force stands; some may be nowhere.
// Slots beyond the force's size are zero.
type formation [maxAttackers]square

// strides makes a formation into one number, its code.
var strides = [maxAttackers]int{1, board.Squares + 1, (board.Squares + 1) * (board.Squares + 1)}

func (f formation) code() int { return int(f[0]) + int(f[1])*strides[1] + int(f[2])*strides[2] }

// codes returns one more than the greatest code of the force's formations.
func (f *force) codes() int { return strides[f.size-1] * strides[1] }

// formations numbers the formations of a force. Two that differ only by an
// exchange of like pieces have one number.
type formations struct {
	force
	places  []formation
	mirrors []int32
	numbers []int32 // by code
}

func newFormations(f force) *formations {
	all := &formations{force: f, numbers: make([]int32, f.codes())}
	for code := range all.numbers {
		var places formation
		number := int32(len(all.places))
		for i, kind := range f.all() {
			if places[i] = square(code / strides[i] % strides[1]); !canStand(kind, places[i]) {
				number = absent
			}
		}
		if twin := f.exchanged(places); twin != places {
			number = all.numbers[twin.code()]
		} else if number != absent {
			all.places = append(all.places, places)
		}
		all.numbers[code] = number
	}
	for _, places := range all.places {
		for i, sq := range places[:f.size] {
			if sq != nowhere {
				places[i] = sq.Mirrored()
			}
		}
		all.mirrors = append(all.mirrors, all.numbers[places.code()])
	}
	return all
}

// exchanged swaps two like pieces if that lowers the formation's code.
func (f *force) exchanged(places formation) formation {
	for i := 1; i < f.size; i++ {
		if f.kinds[i] == f.kinds[i-1] && places[i] > places[i-1] {
			places[i], places[i-1] = places[i-1], places[i]
			break
		}
	}
	return places
}

// number finds the formation in which part of the force stands on the given
// places and the rest is captured.
func (all *formations) number(part *force, places *formation) int {
	var whole formation
	found := 0
	for i, kind := range all.all() {
		whole[i] = nowhere
		if found < part.size && part.kinds[found] == kind {
			whole[i] = places[found]
			found++
		}
	}
	if found < part.size {
		return absent
	}
	return int(all.numbers[whole.code()])
}
