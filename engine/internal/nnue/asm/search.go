package main

import (
	"fmt"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func pointer(parameter string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(parameter), build.GP64())}
}

func zero() reg.VecVirtual {
	y := build.YMM()
	build.VPXOR(y, y, y)
	return y
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

// shift writes dst = src + reached - each of the removed rows.
func shift(name string, removed ...string) {
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(dst, src, reached, %s *[%d]int16)", strings.Join(removed, ", "), width))
	build.Pragma("noescape")
	dst, src, reached := pointer("dst"), pointer("src"), pointer("reached")
	var rows []operand.Mem
	for _, parameter := range removed {
		rows = append(rows, pointer(parameter))
	}
	for at := 0; at < 2*width; at += vectorBytes {
		y := build.YMM()
		build.VMOVDQU(src.Offset(at), y)
		build.VPADDW(reached.Offset(at), y, y)
		for _, row := range rows {
			build.VPSUBW(row.Offset(at), y, y)
		}
		build.VMOVDQU(y, dst.Offset(at))
	}
	finish()
}

// weigh adds the facts' rows to one side's units, and sums clip(unit)² ×
// weight. unit × weight fits 16 bits, so one multiply-add finishes sixteen units.
func weigh() {
	build.TEXT("weighAVX2", build.NOSPLIT, fmt.Sprintf("func(units, weights *[%d]int16, rows *[%d]int16, picks []uint16, flip uint64) int32", width, factWidth))
	build.Pragma("noescape")
	units := pointer("units")
	var informed [2 * factWidth / vectorBytes]reg.VecVirtual
	for i := range informed {
		informed[i] = build.YMM()
		build.VMOVDQU(units.Offset(i*vectorBytes), informed[i])
	}
	eachRow(2*factWidth, build.Load(build.Param("flip"), build.GP64()), func(row operand.Mem) {
		for i, unit := range informed {
			build.VPADDW(row.Offset(i*vectorBytes), unit, unit)
		}
	})
	weights, floor, sum, ceiling := pointer("weights"), zero(), zero(), build.YMM()
	build.VPCMPEQW(floor, floor, ceiling)
	build.VPSRLW(operand.Imm(8), ceiling, ceiling)
	for at := 0; at < 2*width; at += vectorBytes {
		unit, product := build.YMM(), build.YMM()
		if at < 2*factWidth {
			build.VPMAXSW(informed[at/vectorBytes], floor, unit)
		} else {
			build.VPMAXSW(units.Offset(at), floor, unit)
		}
		build.VPMINSW(ceiling, unit, unit)
		build.VPMULLW(weights.Offset(at), unit, product)
		build.VPMADDWD(unit, product, product)
		build.VPADDD(product, sum, sum)
	}
	result := build.GP32()
	build.VMOVD(addLanes(sum), result)
	build.Store(result, build.ReturnIndex(0))
	finish()
}

// addLanes leaves the total of eight 32-bit numbers in the lowest.
func addLanes(sum reg.VecVirtual) reg.Register {
	low, high := sum.AsX(), build.XMM()
	build.VEXTRACTI128(operand.Imm(1), sum, high)
	build.VPADDD(high, low, low)
	for _, order := range []uint64{0x4e, 0xb1} {
		build.VPSHUFD(operand.Imm(order), low, high)
		build.VPADDD(high, low, low)
	}
	return low
}

func prefetch() {
	build.TEXT("prefetch", build.NOSPLIT, "func(entry *uint64, score *uint16)")
	build.Pragma("noescape")
	build.PREFETCHT0(pointer("entry"))
	build.PREFETCHT0(pointer("score"))
	build.RET()
}
