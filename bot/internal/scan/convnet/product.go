package convnet

// A tile is the part of a product that is worked out in registers.
const (
	tileRows    = 4
	tileColumns = 32
)

// A tileFunc adds one tile to c. The rows of b are width apart.
type tileFunc func(c []float32, cRows []int32, a []float32, aRows, aColumns []int32, b []float32, width int)

// addTile is replaced where the processor has vector instructions.
var addTile tileFunc = addTilePlain

// addProduct adds a times b to c. Row i of c starts at cRows[i], and a's element in
// row i and column k is at aRows[i]+aColumns[k]. So a's rows can be the windows of
// a convolution where they lie, and swapping its two lists transposes it.
// The product must be a whole number of tiles.
func addProduct(c []float32, cRows []int32, a []float32, aRows, aColumns []int32, b []float32) {
	width := len(b) / len(aColumns)
	for column := 0; column < width; column += tileColumns {
		for row := 0; row < len(aRows); row += tileRows {
			addTile(c[column:], cRows[row:row+tileRows], a, aRows[row:row+tileRows], aColumns, b[column:], width)
		}
	}
}

func addTilePlain(c []float32, cRows []int32, a []float32, aRows, aColumns []int32, b []float32, width int) {
	for row, start := range aRows {
		sums := (*[tileColumns]float32)(c[cRows[row]:])
		for k, at := range aColumns {
			// After a ReLU, most values are zero.
			if x := a[start+at]; x != 0 {
				terms := (*[tileColumns]float32)(b[k*width:])
				for j := 0; j < tileColumns; j += 4 {
					sums[j] += x * terms[j]
					sums[j+1] += x * terms[j+1]
					sums[j+2] += x * terms[j+2]
					sums[j+3] += x * terms[j+3]
				}
			}
		}
	}
}

// offsets returns the first multiples of step, from zero.
func offsets(count, step int) []int32 {
	list := make([]int32, count)
	for i := range list {
		list[i] = int32(i * step)
	}
	return list
}
