package nnue

//go:generate go run -C asm . -routines network -pkg nnue -out ../avx2_amd64.s -stubs ../avx2_amd64.go

// The plain twins of the AVX2 routines.

func movePlain(dst, src, reached, left *[Width]int16) {
	for i := range dst {
		dst[i] = src[i] + reached[i] - left[i]
	}
}

func capturePlain(dst, src, reached, left, taken *[Width]int16) {
	for i := range dst {
		dst[i] = src[i] + reached[i] - left[i] - taken[i]
	}
}

func outputPlain(mover, waiter *[Width]int16, weights *[2][Width]int16) (sum int32) {
	for half, units := range [...]*[Width]int16{mover, waiter} {
		for i, unit := range units {
			clipped := int32(min(max(unit, 0), UnitScale))
			sum += clipped * clipped * int32(weights[half][i])
		}
	}
	return sum
}
