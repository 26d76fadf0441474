//go:build !amd64

package nnue

func move(dst, src, reached, left *[Width]int16) { movePlain(dst, src, reached, left) }

func capture(dst, src, reached, left, taken *[Width]int16) {
	capturePlain(dst, src, reached, left, taken)
}

func output(mover, waiter *[Width]int16, weights *[2][Width]int16) int32 {
	return outputPlain(mover, waiter, weights)
}
