package main

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		sumRows = func(units *row, rows *layer, picks []uint16) { sumRowsAVX2(units, &rows[0], picks) }
		addToRows = func(units *row, rows *layer, picks []uint16) { addToRowsAVX2(units, &rows[0], picks) }
		activate, backward = activateAVX2, backwardAVX2
	}
}
