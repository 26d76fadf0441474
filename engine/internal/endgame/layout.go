package endgame

import (
	"iter"
	"math/bits"
	"sync"

	"xiangqibot/engine/internal/board"
)

// A layout is where one side's general, advisors and elephants stand: a bit
// for each guard's post, and above those the general's place in the palace.
type layout uint16

// The posts, named as Red's.
const (
	d0 layout = 1 << iota
	f0
	e1
	d2
	f2
	c0
	g0
	a2
	e2
	i2
	c4
	g4

	advisorPosts  = d0 | f0 | e1 | d2 | f2
	elephantPosts = c0 | g0 | a2 | e2 | i2 | c4 | g4
	allPosts      = advisorPosts | elephantPosts
	centralPosts  = e1 | e2

	postCount   = 12
	layoutLimit = 9 << postCount
)

// postSquares gives Red's square for each post, in the order of the bits.
var postSquares = [postCount]square{3, 5, 13, 21, 23, 2, 6, 18, 22, 26, 38, 42}

// postAt and generalAt give what a guard or a general on either side's square adds to a layout.
var postAt, generalAt = func() (postAt, generalAt [256]layout) {
	for i, sq := range postSquares {
		postAt[sq], postAt[sq.Flipped()] = 1<<i, 1<<i
	}
	for place := range layout(9) {
		l := place << postCount
		generalAt[l.general(board.Red)], generalAt[l.general(board.Black)] = l, l
	}
	return postAt, generalAt
}()

func layoutOf(b *board.Board, side board.Side) layout {
	advisors, elephants := b.Places(side, board.Advisor), b.Places(side, board.Elephant)
	return generalAt[b.General(side)] | postAt[advisors[0]] | postAt[advisors[1]] | postAt[elephants[0]] | postAt[elephants[1]]
}

// guards counts a side's advisors and elephants.
type guards struct{ advisors, elephants int }

func (g guards) within(most guards) bool {
	return g.advisors <= most.advisors && g.elephants <= most.elephants
}

func (l layout) guards() guards {
	return guards{(l & advisorPosts).count(), (l & elephantPosts).count()}
}

func (l layout) count() int { return bits.OnesCount16(uint16(l & allPosts)) }

func (l layout) general(side board.Side) square {
	place := int(l >> postCount)
	return board.NewSquare(3+place%3, place/3).SeenBy(side)
}

// pieces yields the square and kind of the general and of each guard.
func (l layout) pieces(side board.Side) iter.Seq2[square, board.Kind] {
	return func(yield func(square, board.Kind) bool) {
		more := yield(l.general(side), board.General)
		for rest := l & allPosts; more && rest != 0; rest &= rest - 1 {
			post, kind := bits.TrailingZeros16(uint16(rest)), board.Elephant
			if advisorPosts>>post&1 != 0 {
				kind = board.Advisor
			}
			more = yield(postSquares[post].SeenBy(side), kind)
		}
	}
}

func (l layout) points(side board.Side) (held points) {
	for sq := range l.pieces(side) {
		held.add(sq)
	}
	return held
}

// moved returns the layout after one of its pieces has changed squares.
func (l layout) moved(kind board.Kind, from, to square) layout {
	if kind == board.General {
		return l&allPosts | generalAt[to]
	}
	return l&^postAt[from] | postAt[to]
}

func (l layout) mirrored() layout {
	image := generalAt[l.general(board.Red).Mirrored()]
	for i, sq := range postSquares {
		if l>>i&1 != 0 {
			image |= postAt[sq.Mirrored()]
		}
	}
	return image
}

// allLayouts lists every layout that a side can have, those that are no
// greater than their mirror image first.
var allLayouts = sync.OnceValue(func() []layout {
	var lesser, greater []layout
	for l := range layout(layoutLimit) {
		switch {
		case !l.guards().within(guards{2, 2}) || l&postAt[l.general(board.Red)] != 0:
		case l <= l.mirrored():
			lesser = append(lesser, l)
		default:
			greater = append(greater, l)
		}
	}
	return append(lesser, greater...)
})
