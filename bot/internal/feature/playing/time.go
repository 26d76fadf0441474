package playing

import (
	"slices"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
)

// speeds are the names that players have for some time controls.
var speeds = map[string]string{
	"5+3":   "blitz 超快棋 超快 闪电 閃電 闪电战 閃電戰 cờ-chớp chớp",
	"10+5":  "rapid fast quick 快棋 cờ-nhanh nhanh",
	"30+10": "classical slow 慢棋 cờ-chậm chậm cờ-tiêu-chuẩn",
}

func orSpeed(shape func(string) (string, bool)) func(string) (string, bool) {
	return func(word string) (string, bool) {
		for control, names := range speeds {
			if text.Among(names, word) {
				return shape(control)
			}
		}
		return shape(word)
	}
}

// timeOption is a challenge's, and clockOption that of a game against the bot.
var (
	timeOption  = command.Option{Option: command.TimeOption.Option, Shape: orSpeed(command.TimeOption.Shape), Complete: command.TimeOption.Complete}
	clockOption = command.Option{Option: command.TimeOption.Option, Wording: "clock", Shape: orSpeed(command.WholeTimeShape), Complete: completeClock}
)

func completeClock(r *command.Request, typed string) ([]chat.Choice, error) {
	choices, err := command.TimeOption.Complete(r, typed)
	return slices.DeleteFunc(choices, func(c chat.Choice) bool { return !strings.Contains(c.Value, "+") }), err
}
