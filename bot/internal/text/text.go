// Package text words everything the bot says, in each of its languages.
//
// Shared phrases are in catalog/*.toml, and a feature's own in its phrases.toml,
// with the languages side by side. A phrase is a Go template, and its values are
// given as name, value pairs.
package text

import (
	"fmt"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"xiangqibot/bot/internal/chat"
)

// Languages lists what the bot speaks, the default first.
var Languages = func() (all []chat.Language) {
	for _, locale := range chat.Locales {
		all = append(all, locale.Language)
	}
	return all
}()

// A Printer speaks one language.
type Printer struct {
	Language chat.Language
}

// Glossed reports whether the language's readers need a gloss for what is in Chinese.
func (p Printer) Glossed() bool { return p.Language.Locale().Gloss != chat.NoGloss }

// For returns a printer for the first of the locales that the bot speaks, or
// for the default language. Empty locales are passed over.
func For(locales ...string) Printer {
	for _, locale := range locales {
		tag, err := language.Parse(locale)
		if err != nil {
			continue
		}
		base, _ := tag.Base()
		script, _ := tag.Script()
		for _, spoken := range Languages {
			if string(spoken) == base.String() || string(spoken) == base.String()+"-"+script.String() {
				return Printer{spoken}
			}
		}
	}
	return Printer{Languages[0]}
}

// Nearest returns the language for an app's locale: its own, or English for one
// that the bot does not speak. It is empty if the locale is.
func Nearest(locale string) string {
	if locale == "" {
		return ""
	}
	return string(For(locale, string(chat.English)).Language)
}

// A Sayer is a value whose wording depends on the language.
type Sayer interface {
	Say(Printer) string
}

// Say words a phrase. A value named Count chooses between singular and plural.
func (p Printer) Say(id string, pairs ...any) string {
	// Most phrases have nothing to fill in, and a card has dozens.
	if wording := phrasesByID()[id][string(p.Language)]; len(pairs) == 0 && wording != "" && !strings.Contains(wording, "{{") {
		return wording
	}
	values := make(map[string]any, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		value := pairs[i+1]
		if sayer, ok := value.(Sayer); ok {
			value = sayer.Say(p)
		}
		values[fmt.Sprint(pairs[i])] = value
	}
	// A phrase with no singular comes back in its one form, beside an error.
	said, _ := localizers()[p.Language].Localize(&i18n.LocalizeConfig{MessageID: id, TemplateData: values, PluralCount: values["Count"]})
	if said == "" {
		return id
	}
	return said
}

// List joins items with the language's comma.
func (p Printer) List(items []string) string { return strings.Join(items, p.Say("comma")) }

// Everywhere words a phrase in every language.
func Everywhere(id string) chat.Localized {
	said := make(chat.Localized, len(Languages))
	for _, spoken := range Languages {
		said[spoken] = Printer{spoken}.Say(id)
	}
	return said
}

// A Phrase is something to say, in a language not yet chosen.
type Phrase struct {
	ID    string
	pairs []any
}

// New returns the phrase with an id and its values.
func New(id string, pairs ...any) Phrase { return Phrase{id, pairs} }

// Say implements [Sayer].
func (f Phrase) Say(p Printer) string { return p.Say(f.ID, f.pairs...) }

// A Refusal is an error meant for the member who caused it. Any other error is
// a fault, which only the log sees.
type Refusal struct {
	Phrase
}

// Refuse returns a refusal with a phrase's id and its values.
func Refuse(id string, pairs ...any) error { return &Refusal{New(id, pairs...)} }

func (r *Refusal) Error() string { return r.Say(Printer{chat.English}) }
