package main

//go:generate go run -C ../../nnue/asm . -routines trainer -pkg main -out ../../cmd/train/avx2_amd64.s -stubs ../../cmd/train/avx2_amd64.go

type layer = [biasRow + 1]row

// The trainer's inner loops. Where there is AVX2, its twins replace them.
var (
	sumRows   = sumRowsPlain
	addToRows = addToRowsPlain
	activate  = activatePlain
	backward  = backwardPlain
)

func sumRowsPlain(units *row, rows *layer, picks []uint16) {
	*units = row{}
	for _, pick := range picks {
		for i := range units {
			units[i] += rows[pick][i]
		}
	}
}

func addToRowsPlain(units *row, rows *layer, picks []uint16) {
	for _, pick := range picks {
		for i := range units {
			rows[pick][i] += units[i]
		}
	}
}

// activatePlain clips the units in place, and weighs their squares.
func activatePlain(units, weights *row) (sum float32) {
	for i := range units {
		units[i] = min(max(units[i], 0), 1)
		sum += units[i] * units[i] * weights[i]
	}
	return sum
}

// backwardPlain adds to the weights' gradient, and turns each clipped unit
// into its own gradient.
func backwardPlain(units, weights, gradient *row, slope float32) {
	for i, unit := range units {
		gradient[i] += slope * unit * unit
		if units[i] = 0; unit < 1 {
			units[i] = 2 * slope * unit * weights[i]
		}
	}
}
