package scan

import (
	"math"
	"slices"
)

// assign gives each row a column of its own, at the least cost in all. It adds one row at
// a time along the cheapest chain of displacements, which is the Hungarian method.
//
//go:norace
func assign(costs [][]float64) (columnOf []int) {
	columns := len(costs[0])
	columnOf = make([]int, len(costs))
	rowOf, price := slices.Repeat([]int{-1}, columns), make([]float64, columns)
	distance, reachedFrom, reached := make([]float64, columns), make([]int, columns), make([]bool, columns)
	for added := range costs {
		for c := range columns {
			distance[c], reached[c] = math.Inf(1), false
		}
		nearest := -1
		for row, base := added, 0.0; ; {
			nearest = -1
			for c, cost := range costs[row] {
				if reached[c] {
					continue
				}
				if through := base + cost - price[c]; through < distance[c] {
					distance[c], reachedFrom[c] = through, row
				}
				if nearest < 0 || distance[c] < distance[nearest] {
					nearest = c
				}
			}
			if reached[nearest], row = true, rowOf[nearest]; row < 0 {
				break
			}
			base = distance[nearest] - costs[row][nearest] + price[nearest]
		}
		for c := range columns {
			if reached[c] {
				price[c] += distance[c] - distance[nearest]
			}
		}
		for row := -1; row != added; {
			row = reachedFrom[nearest]
			rowOf[nearest], columnOf[row], nearest = row, nearest, columnOf[row]
		}
	}
	return columnOf
}
