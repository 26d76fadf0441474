package command

import (
	"cmp"
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/search"
)

// level shows the server's level, after setting it if one is given.
func (c *call) level() (answer, error) {
	level, err := checkedLevel(cmp.Or(c.press.Argument, c.args[levelOption.Name]))
	if err != nil {
		return answer{}, err
	}
	if level != 0 {
		c.Server.Level = level
		return replace(c.note("level-set", "Level", view.LevelName(level))), c.Tx.Save(&c.Server)
	}
	draft := c.note("level-is", "Level", view.LevelName(play.LevelOf(c.Server)))
	draft.Menu = &chat.Menu{Prompt: c.Style.Say("menu-levels")}
	for level := search.MinLevel; level <= search.MaxLevel; level++ {
		label := view.LevelName(level).Say(c.Style.Printer)
		draft.Menu.Choices = append(draft.Menu.Choices, view.Choice(label, button.Level, strconv.Itoa(level)))
	}
	return say(draft), nil
}

// checkedLevel returns the level in digits, or 0 for none.
func checkedLevel(digits string) (int, error) {
	level, _ := strconv.Atoi(digits)
	if digits != "" && (level < search.MinLevel || level > search.MaxLevel) {
		return 0, text.Refuse("level-out-of-range", "Lowest", search.MinLevel, "Highest", search.MaxLevel)
	}
	return level, nil
}
