package help

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// A manual is the pages of /help: the front page, and one for each topic and each command.
type manual struct {
	topics   []topic
	commands []command.Command
}

// A topic is one feature's commands, and is known by the first of them.
type topic []command.Command

// Say returns the topic's title: the phrase help-topic-NAME if there is one, or else the command's name.
func (t topic) Say(p text.Printer) string {
	id := "help-topic-" + t[0].Name
	if title := p.Say(id); title != id {
		return title
	}
	return capitalised(strings.ReplaceAll(p.Say("name-"+t[0].Name), "-", " "))
}

func capitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

func (t topic) isCalled(word string) bool {
	return slices.ContainsFunc(text.Languages, func(l chat.Language) bool { return text.Key(t.Say(text.Printer{Language: l})) == text.Key(word) })
}

func (m *manual) typed(r *command.Request) (command.Answer, error) {
	asked := r.Args[commandName]
	if asked == "" {
		return command.Say(m.frontPage(r)), nil
	}
	for _, name := range []string{asked, strings.Fields(asked)[0]} {
		name = strings.TrimPrefix(text.Fold(name), "/")
		if i := slices.IndexFunc(m.commands, func(cmd command.Command) bool { return cmd.Is(name) }); i >= 0 {
			return command.Say(withWayBack(r.Style, explain(r.Style, m.commands[i]))), nil
		}
		if i := slices.IndexFunc(m.topics, func(t topic) bool { return t.isCalled(name) }); i >= 0 {
			return command.Say(m.topics[i].page(r.Style)), nil
		}
	}
	page := m.frontPage(r)
	page.Text = r.Style.Say("help-unknown", "Text", text.Quotable(asked)) + "\n\n" + page.Text
	return command.Say(page), nil
}

func (m *manual) press(r *command.Request) (command.Answer, error) {
	if i := slices.IndexFunc(m.topics, func(t topic) bool { return t[0].Name == topicButton.Of(r.Press) }); i >= 0 {
		return command.Replace(m.topics[i].page(r.Style)), nil
	}
	return command.Replace(m.frontPage(r)), nil
}

func (m *manual) complete(r *command.Request, typed string) (choices []chat.Choice, _ error) {
	word := strings.TrimPrefix(text.Key(typed), "/")
	for _, cmd := range m.commands {
		if strings.Contains(cmd.Name+" "+text.Key(r.Style.Say("name-"+cmd.Name)), word) && len(choices) < view.MenuSize {
			choices = append(choices, chat.Choice{Label: summary(r.Style, cmd), Value: cmd.Name})
		}
	}
	return choices, nil
}

func (m *manual) frontPage(r *command.Request) view.Draft {
	how := "help-moving"
	if r.Traits.BareMoves {
		how = "help-moving-bare"
	}
	var (
		lines   []string
		buttons []chat.Button
	)
	for _, t := range m.topics {
		var names []string
		for _, cmd := range t {
			names = append(names, "/"+cmd.Name)
		}
		lines = append(lines, r.Style.Say("help-line", "Name", t, "Text", strings.Join(names, " ")))
		buttons = append(buttons, topicButton.New(t.Say(r.Style.Printer), t[0].Name))
	}
	draft := view.Note(r.Style.Say(how) + "\n\n" + text.Lines(lines...) + "\n\n" + text.Lines(r.Style.Say("help-more"), r.Style.Say("help-rules")))
	draft.Buttons = append([][]chat.Button{waysIn(r.Style)}, view.Rows(buttons, 4, 3)...)
	return draft
}

func (t topic) page(style view.Style) view.Draft {
	if len(t) == 1 {
		return withWayBack(style, explain(style, t[0]))
	}
	var lines []string
	for _, cmd := range t {
		lines = append(lines, summary(style, cmd))
	}
	return withWayBack(style, t.Say(style.Printer)+"\n\n"+text.Lines(lines...))
}

func summary(style view.Style, cmd command.Command) string {
	return "/" + cmd.Name + "  " + style.Say("command-"+cmd.Name)
}

// explain says how a command is typed, what it does, and what each option is for.
func explain(style view.Style, cmd command.Command) string {
	lines := []string{command.Usage(cmd).Say(style.Printer), style.Say("command-" + cmd.Name)}
	for _, opt := range cmd.Options {
		lines = append(lines, "• "+style.Say("help-line", "Name", text.New("name-option-"+opt.Name), "Text", text.New("option-"+cmp.Or(opt.Wording, opt.Name))))
	}
	return text.Lines(lines...)
}

func withWayBack(style view.Style, words string) view.Draft {
	draft := view.Note(words)
	draft.Buttons = [][]chat.Button{{topicButton.New(style.Say("button-help-topics"), "")}}
	return draft
}
