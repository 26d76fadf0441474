package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowBytes   = 4 * width
	stripBytes = 8 * vectorBytes // as much of a row as is held in registers
)

func rowsRoutine(name string) {
	build.TEXT(name, build.NOSPLIT, fmt.Sprintf("func(units, rows *[%d]float32, picks []uint16)", width))
	build.Pragma("noescape")
}

// eachRow emits a loop over the picked rows, of which there is at least one.
func eachRow(label string, body func(row operand.Mem)) {
	rows := pointer("rows").Base
	picks := build.Load(build.Param("picks").Base(), build.GP64())
	left := build.Load(build.Param("picks").Len(), build.GP64())
	row := build.GP64()
	build.Label(label)
	build.MOVWQZX(operand.Mem{Base: picks, Index: left, Scale: 2, Disp: -2}, row)
	build.IMUL3Q(operand.U32(rowBytes), row, row)
	build.ADDQ(rows, row)
	body(operand.Mem{Base: row})
	build.DECQ(left)
	build.JNZ(operand.LabelRef(label))
}

func sumRows() {
	rowsRoutine("sumRowsAVX2")
	units := pointer("units")
	for strip := 0; strip < rowBytes; strip += stripBytes {
		var sums [stripBytes / vectorBytes]reg.VecVirtual
		for i := range sums {
			sums[i] = zero()
		}
		eachRow(fmt.Sprint("strip", strip), func(row operand.Mem) {
			for i, sum := range sums {
				build.VADDPS(row.Offset(strip+i*vectorBytes), sum, sum)
			}
		})
		for i, sum := range sums {
			build.VMOVUPS(sum, units.Offset(strip+i*vectorBytes))
		}
	}
	finish()
}

func addToRows() {
	rowsRoutine("addToRowsAVX2")
	units := pointer("units")
	for strip := 0; strip < rowBytes; strip += stripBytes {
		var terms [stripBytes / vectorBytes]reg.VecVirtual
		for i := range terms {
			terms[i] = build.YMM()
			build.VMOVUPS(units.Offset(strip+i*vectorBytes), terms[i])
		}
		eachRow(fmt.Sprint("strip", strip), func(row operand.Mem) {
			for i, term := range terms {
				sum := build.YMM()
				build.VADDPS(row.Offset(strip+i*vectorBytes), term, sum)
				build.VMOVUPS(sum, row.Offset(strip+i*vectorBytes))
			}
		})
	}
	finish()
}

// ones makes 1.0 (0x3f800000) in every lane without touching memory.
func ones(zeros reg.VecVirtual) reg.VecVirtual {
	y := build.YMM()
	build.VPCMPEQD(zeros, zeros, y)
	build.VPSRLD(operand.Imm(25), y, y)
	build.VPSLLD(operand.Imm(23), y, y)
	return y
}

func activate() {
	build.TEXT("activateAVX2", build.NOSPLIT, fmt.Sprintf("func(units, weights *[%d]float32) float32", width))
	build.Pragma("noescape")
	units, weights, floor, sum := pointer("units"), pointer("weights"), zero(), zero()
	ceiling := ones(floor)
	for at := 0; at < rowBytes; at += vectorBytes {
		unit := build.YMM()
		build.VMAXPS(units.Offset(at), floor, unit)
		build.VMINPS(ceiling, unit, unit)
		build.VMOVUPS(unit, units.Offset(at))
		build.VMULPS(unit, unit, unit)
		build.VMULPS(weights.Offset(at), unit, unit)
		build.VADDPS(unit, sum, sum)
	}
	low, high := sum.AsX(), build.XMM()
	build.VEXTRACTF128(operand.Imm(1), sum, high)
	build.VADDPS(high, low, high)
	build.VHADDPS(high, high, high)
	build.VHADDPS(high, high, high)
	build.VZEROUPPER()
	build.Store(high, build.ReturnIndex(0))
	build.RET()
}

func backward() {
	build.TEXT("backwardAVX2", build.NOSPLIT, fmt.Sprintf("func(units, weights, gradient *[%d]float32, slope float32)", width))
	build.Pragma("noescape")
	slope := build.YMM()
	build.VBROADCASTSS(build.Load(build.Param("slope"), build.XMM()), slope)
	units, weights, gradient, ceiling := pointer("units"), pointer("weights"), pointer("gradient"), ones(zero())
	for at := 0; at < rowBytes; at += vectorBytes {
		unit, scaled, sum := build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPS(units.Offset(at), unit)
		build.VMULPS(slope, unit, scaled)
		build.VMULPS(scaled, unit, sum)
		build.VADDPS(gradient.Offset(at), sum, sum)
		build.VMOVUPS(sum, gradient.Offset(at))
		build.VMULPS(weights.Offset(at), scaled, scaled)
		build.VADDPS(scaled, scaled, scaled)
		const lessThan = 1
		build.VCMPPS(operand.Imm(lessThan), ceiling, unit, unit)
		build.VANDPS(unit, scaled, scaled)
		build.VMOVUPS(scaled, units.Offset(at))
	}
	finish()
}
