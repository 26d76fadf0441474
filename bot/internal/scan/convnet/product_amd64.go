package convnet

import "golang.org/x/sys/cpu"

func init() {
	switch {
	case cpu.X86.HasAVX512F:
		addTile = addTileAVX512
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		addTile = addTileAVX2
	}
}

func addTileAVX2(c []float32, cRows []int32, a []float32, aRows, aColumns []int32, b []float32, width int) {
	addHalfTileAVX2(c, cRows, a, aRows, aColumns, b, width)
	addHalfTileAVX2(c[tileColumns/2:], cRows, a, aRows, aColumns, b[tileColumns/2:], width)
}

//go:noescape
func addHalfTileAVX2(c []float32, cRows []int32, a []float32, aRows, aColumns []int32, b []float32, width int)

//go:noescape
func addTileAVX512(c []float32, cRows []int32, a []float32, aRows, aColumns []int32, b []float32, width int)
