package notebook

import "xiangqibot/bot/internal/text"

// Heading marks an exercise as one from the notebook.
func Heading(p text.Printer) string { return p.Say("notebook") }

// Say implements [text.Sayer].
func (o Outcome) Say(p text.Printer) string {
	switch {
	case o.Learnt:
		return p.Say("notebook-learnt")
	case o.Back > 0:
		return p.Say("notebook-back", "Time", text.Duration(o.Back))
	}
	return ""
}
