package command

import (
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
)

// mostSpelledOut is the most values of an option that a line of usage lists.
const mostSpelledOut = 4

// Usage is how a command is typed.
type Usage Command

// Say implements [text.Sayer].
func (u Usage) Say(p text.Printer) string {
	words := []string{"/" + u.Name}
	for _, opt := range u.Options {
		var forms []string
		if opt.Type != chat.TextOption || len(opt.Choices) == 0 || len(opt.Choices) > mostSpelledOut {
			forms = []string{p.Say("typed-" + opt.wording())}
		} else {
			forms = opt.typedValues(p)
		}
		words = append(words, "["+strings.Join(forms, "|")+"]")
	}
	return strings.Join(words, " ")
}

// typedValues returns how each value can be typed: by its name, which is English, or else by its label.
func (o Option) typedValues(p text.Printer) []string {
	forms := make([]string, len(o.Choices))
	for i, v := range o.Choices {
		if forms[i] = v.Name; p.Language != chat.English {
			forms[i] = strings.ToLower(o.label(v).Say(p))
		}
	}
	return forms
}
