package main

import (
	"math"
	"math/rand/v2"
)

// dice make every random choice. Their seed is fixed, so a training can be repeated.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(9, 10))} }

func (d dice) in(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) odds(chance float64) bool { return d.Float64() < chance }

// near returns a number within reach of zero, and more often a small one.
func (d dice) near(reach float64) float64 { return reach * (d.Float64() - d.Float64()) }

// sometimes returns a number from low to high at the given chance, and otherwise zero.
func (d dice) sometimes(chance, low, high float64) float64 {
	if d.odds(chance) {
		return d.in(low, high)
	}
	return 0
}

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// A colour is red, green and blue, each from 0 to 1.
type colour [3]float64

var black, white = colour{}, colour{1, 1, 1}

// hsv takes its hue in degrees.
func hsv(hue, saturation, value float64) (c colour) {
	for i, turn := range [...]float64{5, 3, 1} {
		k := math.Mod(turn+hue/60+6, 6)
		c[i] = value * (1 - saturation*max(0, min(k, 4-k, 1)))
	}
	return c
}

func mix(a, b colour, share float64) colour {
	return colour{a[0] + (b[0]-a[0])*share, a[1] + (b[1]-a[1])*share, a[2] + (b[2]-a[2])*share}
}

func lightness(c colour) float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

func (d dice) anyColour() colour { return hsv(d.in(0, 360), d.in(0, 1), d.in(0.1, 1)) }

func (d dice) bright() colour { return hsv(d.in(0, 360), d.in(0.6, 1), d.in(0.6, 1)) }

// pale returns the colour of wood, ivory or paper, or now and then a tint.
func (d dice) pale() colour {
	wood := hsv(d.in(22, 50), d.in(0.1, 0.75), d.in(0.68, 1))
	return pick(d, wood, wood, wood, white, hsv(d.in(0, 360), d.in(0, 0.35), d.in(0.7, 1)))
}

// strong returns a colour that a side may have.
func (d dice) strong() colour {
	red, dark := hsv(d.in(-15, 22), d.in(0.65, 1), d.in(0.45, 1)), hsv(d.in(0, 360), d.in(0, 0.4), d.in(0, 0.33))
	return pick(d, red, red, red, dark, dark, black, hsv(d.in(100, 260), d.in(0.6, 1), d.in(0.3, 0.85)))
}

// against returns a colour that shows on a ground.
func (d dice) against(ground colour) colour {
	if lightness(ground) < d.in(0.25, 0.6) {
		return d.pale()
	}
	return pick(d, black, mix(ground, black, d.in(0.5, 0.9)), d.strong())
}
