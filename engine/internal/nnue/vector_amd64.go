package nnue

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

func move(dst, src, reached, left *[Width]int16) {
	if hasAVX2 {
		moveAVX2(dst, src, reached, left)
	} else {
		movePlain(dst, src, reached, left)
	}
}

func capture(dst, src, reached, left, taken *[Width]int16) {
	if hasAVX2 {
		captureAVX2(dst, src, reached, left, taken)
	} else {
		capturePlain(dst, src, reached, left, taken)
	}
}

func output(mover, waiter *[Width]int16, weights *[2][Width]int16) int32 {
	if hasAVX2 {
		return outputAVX2(mover, waiter, weights)
	}
	return outputPlain(mover, waiter, weights)
}
