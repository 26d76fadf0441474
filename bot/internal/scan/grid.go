package scan

import (
	"cmp"
	"math"
	"slices"

	"xiangqibot/bot/internal/scan/crop"
)

// A grid is where a board may be. Its points are numbered from the picture's top left.
type grid struct {
	x, y  terms // the weight of each term in a point's place
	spots [points]spot
	score float64 // from 0 to 1, once the finder has looked
}

// terms allow for a stretched board, a wider river and a slight perspective.
type terms [6]float64

func termsOf(column, row int) terms {
	across, down := float64(column)-4, float64(row)-4.5
	return terms{1, across, down, math.Copysign(0.5, down), across * down, down*down - 8.25}
}

func (t terms) dot(u terms) (sum float64) {
	for i := range t {
		sum += t[i] * u[i]
	}
	return sum
}

func newGrid(x, y comb, scale float64) grid {
	return grid{
		x: terms{scale * x.middle, scale * x.pitch}, y: terms{scale * y.middle, 0, scale * y.pitch, scale * y.wider},
		score: x.score + y.score,
	}
}

func (g *grid) cell() (width, height float64) { return g.x[1], g.y[2] }

// A spot is what the finder saw at a point.
type spot struct {
	chances         []float64
	x, y, glyphSize float64 // in pixels
}

// match says how well a spot suits a point. Some boards draw lines across the river, so any junction counts a little.
func (s spot) match(point int) float64 {
	piece := s.chances[crop.Piece]
	return 0.95*piece + 0.3*(1-piece-s.chances[crop.Nothing]) + 0.7*s.chances[crop.Junction(point%files, point/files)]
}

// The scores at which a grid may be a board, is one, and is so plainly one that no other is looked for.
const (
	faintGrid = 0.45
	clearGrid = 0.7
	plainGrid = 0.9
)

func (g *grid) pieces() (count float64) {
	for _, s := range g.spots {
		count += s.chances[crop.Piece]
	}
	return count
}

// hasRiver reports whether the files stop at the banks, rather than crossing them.
func (g *grid) hasRiver() bool {
	stops := 0.0
	for p := 4 * files; p < 6*files; p++ {
		stops += g.spots[p].chances[crop.Junction(4, p/files)] - g.spots[p].chances[crop.Junction(4, 2)]
	}
	return stops > 0
}

// findGrid returns the grid that suits the picture best. Its score is zero if there is none.
func (e *eye) findGrid() (best grid) {
	const guessed, followed = 14, 4
	guesses := guessGrids(e.picture)
	guesses = guesses[:min(len(guesses), guessed)]
	for i := range guesses {
		guesses[i].score = e.glance(&guesses[i])
	}
	slices.SortStableFunc(guesses, func(a, b grid) int { return cmp.Compare(b.score, a.score) })
	for _, g := range guesses[:min(len(guesses), followed)] {
		if best.score > plainGrid || g.score < 0.25 {
			break
		}
		e.survey(&g)
		g = e.slide(g)
		e.survey(&g)
		if g.score > best.score {
			best = g
		}
	}
	return best
}

// glance returns the share of sixteen inner points that look like points of a board.
func (e *eye) glance(g *grid) (share float64) {
	for _, row := range []int{1, 3, 6, 8} {
		for _, s := range e.look(g, [][2]int{{1, row}, {3, row}, {4, 9 - row}, {7, row}}) {
			share += (1 - s.chances[crop.Nothing]) / 16
		}
	}
	return share
}

// survey looks at every point, and moves the grid to what it finds.
func (e *eye) survey(g *grid) {
	g.spots = [points]spot{}
	*g = e.shifted(g, 0, 0)
	g.fit()
}

// slide moves a grid by whole cells while that improves it.
func (e *eye) slide(g grid) grid {
	for range 4 {
		best := g
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if moved := e.shifted(&g, step[0], step[1]); moved.score > best.score {
				best = moved
			}
		}
		if best.score == g.score {
			break
		}
		g = best
		g.fit()
	}
	return g
}

// shifted returns a grid some cells away. It looks only at the points that have not been seen.
func (e *eye) shifted(g *grid, right, down int) grid {
	moved := grid{x: g.x, y: g.y}
	moved.x[0] += float64(right) * g.x[1]
	moved.y[0] += float64(down) * g.y[2]
	var unseen [][2]int
	for p := range points {
		column, row := p%files+right, p/files+down
		if column >= 0 && column < files && row >= 0 && row < ranks {
			moved.spots[p] = g.spots[row*files+column]
		}
		if moved.spots[p].chances == nil {
			unseen = append(unseen, [2]int{column, row})
		}
	}
	seen := e.look(g, unseen)
	for p := range points {
		if moved.spots[p].chances == nil {
			moved.spots[p], seen = seen[0], seen[1:]
		}
		moved.score += moved.spots[p].match(p) / points
	}
	return moved
}

// fit moves the grid to its spots by least squares, a term at a time. A spot counts
// for less the further it is from its point, as a lifted piece is.
func (g *grid) fit() {
	width, height := g.cell()
	for range 30 {
		for term := range g.x {
			dx, dy, total := 0.0, 0.0, 1.0
			for p, s := range g.spots {
				t := termsOf(p%files, p/files)
				missX, missY := s.x-g.x.dot(t), s.y-g.y.dot(t)
				weight := (1 - s.chances[crop.Nothing]) / (1 + 50*(missX*missX+missY*missY)/(width*height))
				dx, dy, total = dx+weight*t[term]*missX, dy+weight*t[term]*missY, total+weight*t[term]*t[term]
			}
			g.x[term] += dx / total
			g.y[term] += dy / total
		}
	}
}
