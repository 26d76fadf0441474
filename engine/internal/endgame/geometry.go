package endgame

import "xiangqibot/engine/internal/board"

// Every table is worked out with the attacker as Red. A position in which
// Black attacks is turned round first.

type square = board.Square

// nowhere is where a captured attacker stands, and the eye or leg of a move
// that nothing can block.
const nowhere = board.Nowhere

// points is a set of squares. It never holds nowhere.
type points [2]uint64

func (p *points) has(sq square) bool { return p[sq>>6&1]>>(sq&63)&1 != 0 }

func (p *points) add(sq square) {
	if sq != nowhere {
		p[sq>>6&1] |= 1 << (sq & 63)
	}
}

func (p points) with(other points) points { return points{p[0] | other[0], p[1] | other[1]} }

// An origin is a square that a horse or pawn can come from, and the leg that must be free.
type origin struct{ from, leg square }

var (
	// origins[kind][to] is filled for horses and Red's pawns.
	origins [board.Kinds][board.Squares][]origin
	// rays[sq] holds the squares in each direction, nearest first.
	rays [board.Squares][4][]square
)

func init() {
	for to := range square(board.Squares) {
		for from := range square(board.Squares) {
			across, along := to.File()-from.File(), to.Rank()-from.Rank()
			switch distance := across*across + along*along; {
			case distance == 5:
				leg := board.NewSquare(from.File()+across/2, from.Rank()+along/2)
				origins[board.Horse][to] = append(origins[board.Horse][to], origin{from, leg})
			case distance == 1 && canStand(board.Pawn, from) && (along == 1 || along == 0 && from.Half() == board.Black):
				origins[board.Pawn][to] = append(origins[board.Pawn][to], origin{from, nowhere})
			}
		}
		for i, step := range orthogonal {
			for file, rank := to.File()+step[0], to.Rank()+step[1]; onBoard(file, rank); file, rank = file+step[0], rank+step[1] {
				rays[to][i] = append(rays[to][i], board.NewSquare(file, rank))
			}
		}
	}
}

// towardsRed is the index of the ray that runs down a file.
const towardsRed = 0

func onBoard(file, rank int) bool {
	return file >= 0 && file < board.Files && rank >= 0 && rank < board.Ranks
}

// pawnPlaces is how many squares a pawn can reach.
const pawnPlaces = 55

// canStand reports whether one of Red's attackers can ever be on a square, or nowhere.
func canStand(kind board.Kind, sq square) bool {
	return kind != board.Pawn || sq.Half() == board.Black || sq.Rank() >= 3 && sq.File()%2 == 0
}
