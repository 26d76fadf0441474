package scan

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"xiangqibot/engine"
)

func TestPiecesStandWhereTheEngineLetsThem(t *testing.T) {
	for _, p := range choices[1:] {
		for sq := range engine.Square(points) {
			var board Board
			for side, corners := range [2][2]engine.Square{{3, 5}, {84, 86}} {
				if general := (Point{engine.Piece{Side: engine.Side(side)}, true}); general != p {
					board[corners[0]] = general
					if sq == corners[0] {
						board[corners[1]] = general
					}
				}
			}
			board[sq] = p
			_, err := engine.ParseFEN(board.FEN(engine.Red))
			refusal, refused := errors.AsType[*engine.FENError](err)
			if misplaced := refused && refusal.Fault == engine.MisplacedPiece; p.Piece.CanStand(sq) == misplaced {
				t.Errorf("%v on %v: the engine says %v", p, sq, err)
			}
		}
	}
}

func TestAnAssignmentIsTheCheapestOfAll(t *testing.T) {
	var cheapest func(rows [][]float64, taken int) float64
	cheapest = func(rows [][]float64, taken int) float64 {
		if len(rows) == 0 {
			return 0
		}
		least := math.Inf(1)
		for column, cost := range rows[0] {
			if taken&(1<<column) == 0 {
				least = min(least, cost+cheapest(rows[1:], taken|1<<column))
			}
		}
		return least
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		costs, columns := make([][]float64, 1+random.IntN(5)), 5+random.IntN(3)
		for row := range costs {
			for range columns {
				costs[row] = append(costs[row], float64(random.IntN(12)-6))
			}
		}
		total, taken := 0.0, map[int]bool{}
		for row, column := range assign(costs) {
			total, taken[column] = total+costs[row][column], true
		}
		if want := cheapest(costs, 0); total != want || len(taken) != len(costs) {
			t.Fatalf("%v: assigned %v at %v, want %v", costs, assign(costs), total, want)
		}
	}
}
