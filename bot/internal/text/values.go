package text

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"xiangqibot/bot/internal/chat"
)

// Day is the longest unit that a [Duration] is worded in.
const Day = 24 * time.Hour

// A Duration is worded in its two largest units.
type Duration time.Duration

// Say implements [Sayer].
func (d Duration) Say(p Printer) string {
	left := max(time.Duration(d).Round(time.Second), time.Second)
	if left >= 10*time.Minute {
		left = left.Round(time.Minute)
	}
	var parts []string
	for _, unit := range []struct {
		id     string
		length time.Duration
	}{{"days", Day}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}} {
		count, second := int(left/unit.length), len(parts) == 1
		if count > 0 {
			parts = append(parts, p.Say(unit.id, "Count", count))
		}
		if second {
			break
		}
		left %= unit.length
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return p.Say("two-units", "Large", parts[0], "Small", parts[1])
}

// longestQuote leaves a card with several names in it well inside a caption.
const longestQuote = 40

// Quotable makes a user's text fit to stand inside a line of ours: short, on
// one line, and unable to turn the writing direction of what follows.
func Quotable(typed string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, typed)
	return chat.Clip(strings.Join(strings.Fields(visible), " "), longestQuote)
}

// Capitalised returns words with a capital first letter.
func Capitalised(words string) string {
	_, size := utf8.DecodeRuneInString(words)
	return strings.ToUpper(words[:size]) + words[size:]
}

// Lines joins the lines that are not empty.
func Lines(lines ...string) string { return join("\n", lines) }

// Paragraphs joins the paragraphs that are not empty.
func Paragraphs(paragraphs ...string) string { return join("\n\n", paragraphs) }

// Facts joins the facts that are not empty into one line.
func Facts(facts ...string) string { return join(" · ", facts) }

func join(between string, parts []string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, between)
}
