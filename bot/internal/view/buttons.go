package view

import (
	"fmt"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
)

// Rows lays buttons out in as few columns as fit into some rows, and no fewer than narrowest.
func Rows(buttons []chat.Button, rows, narrowest int) [][]chat.Button {
	return slices.Collect(slices.Chunk(buttons, max(narrowest, (len(buttons)+rows-1)/rows)))
}

// Styled returns a button in another style.
func Styled(b chat.Button, style chat.Style) chat.Button {
	b.Style = style
	return b
}

// stride is how many plies the longer step of a replay takes.
const stride = 10

// stepper returns rows of buttons that step from one ply toward 0 and last.
func stepper(style Style, ply, last int, to button.Maker[button.Step]) [][]chat.Button {
	type step struct {
		label string
		to    int
	}
	near := []step{{style.Say("button-previous"), ply - 1}, {style.Say("button-next"), ply + 1}}
	far := []step{{"⏮", 0}, {"⏪", ply - stride}, {"⏩", ply + stride}, {"⏭", last}}
	if last <= 2 {
		far = nil
	}
	var rows [][]chat.Button
	for r, steps := range [][]step{near, far} {
		var row []chat.Button
		for i, step := range steps {
			if step.to != ply && step.to >= 0 && step.to <= last {
				row = append(row, to(step.label, button.Step{Ply: step.to, Role: new(fmt.Sprintf("%d%d", r, i))}))
			}
		}
		if len(row) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}
