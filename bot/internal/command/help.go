package command

import (
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

func (c *call) help() (answer, error) {
	how := "help-moving"
	if c.Traits.BareMoves {
		how = "help-moving-bare"
	}
	var lines []string
	for _, cmd := range commands() {
		if !cmd.unlisted {
			lines = append(lines, "/"+cmd.name+"  "+c.Style.Say("command-"+cmd.name))
		}
	}
	return say(view.Note(c.Style.Say(how) + "\n\n" + text.Lines(lines...) + "\n\n" + c.Style.Say("help-rules"))), nil
}

// mostSpelledOut is the most values of an option that a line of usage lists.
const mostSpelledOut = 3

// usage is how a command is typed.
type usage command

// Say implements [text.Sayer].
func (u usage) Say(p text.Printer) string {
	words := []string{"/" + u.name}
	for _, opt := range u.options {
		var forms []string
		if opt.Type != chat.TextOption || len(opt.values) == 0 || len(opt.values) > mostSpelledOut {
			forms = []string{p.Say("typed-" + opt.Name)}
		} else {
			forms = opt.typedValues(p)
		}
		words = append(words, "["+strings.Join(forms, "|")+"]")
	}
	return strings.Join(words, " ")
}

// typedValues returns how each value can be typed: its label where that is understood, as in Chinese, or else its name.
func (o option) typedValues(p text.Printer) []string {
	forms := make([]string, len(o.values))
	for i, v := range o.values {
		forms[i] = v.name
		label := fold(p.Say(o.Name + "-" + v.name))
		if meaning, _ := o.meaning(label); meaning == v.name {
			forms[i] = label
		}
	}
	return forms
}
