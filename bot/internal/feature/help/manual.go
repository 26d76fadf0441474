package help

import (
	"cmp"
	"slices"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// A manual is the pages of /help: the front page, the list of topics, and one for each topic and each command.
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
	return text.Capitalised(strings.ReplaceAll(p.Say("name-"+t[0].Name), "-", " "))
}

func (t topic) isCalled(word string) bool {
	return slices.ContainsFunc(text.Languages, func(l chat.Language) bool { return text.Key(t.Say(text.Printer{Language: l})) == text.Key(word) })
}

func (m *manual) typed(r *command.Request) (command.Answer, error) {
	asked := r.Args[commandName]
	if asked == "" {
		return command.Say(frontPage(r)), nil
	}
	for _, name := range []string{asked, strings.Fields(asked)[0]} {
		name = strings.TrimPrefix(text.Fold(name), "/")
		if i := slices.IndexFunc(m.commands, func(cmd command.Command) bool { return cmd.Is(name) }); i >= 0 {
			return command.Say(withWayBack(r.Style, explain(r.Style, m.commands[i]))), nil
		}
		if i := slices.IndexFunc(m.topics, func(t topic) bool { return t.isCalled(name) }); i >= 0 {
			page, err := m.topics[i].page(r)
			return command.Say(page), err
		}
	}
	page := frontPage(r)
	page.Text = r.Style.Say("help-unknown", "Text", text.Quotable(asked)) + "\n\n" + page.Text
	return command.Say(page), nil
}

func (m *manual) press(r *command.Request) (command.Answer, error) {
	page := m.topicsPage
	if i := slices.IndexFunc(m.topics, func(t topic) bool { return t[0].Name == topicButton.Of(r.Press) }); i >= 0 {
		page = m.topics[i].page
	}
	draft, err := page(r)
	return command.Replace(draft), err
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

// frontPage has the three things that most members come for, and a way to the rest.
func frontPage(r *command.Request) view.Draft {
	jobs, how := "help-jobs", "help-moving"
	if r.Place.Private() {
		jobs = "help-jobs-private"
	}
	if r.Traits.BareMoves {
		how = "help-moving-bare"
	}
	draft := view.Note(r.Style.Say(jobs) + "\n\n" + r.Style.Say(how))
	draft.Buttons = [][]chat.Button{
		{playButton(r.Style), challengeButton(r.Style), button.Games.New(r.Style.Say("button-my-games"), button.None{})},
		{topicButton.New(r.Style.Say("button-help-more"), "")},
	}
	return draft
}

// workingHere returns the topic without the commands that have nothing to offer where a request was made.
func (t topic) workingHere(r *command.Request) (working topic, err error) {
	for _, cmd := range t {
		works := true
		if cmd.Works != nil {
			if works, err = cmd.Works(r); err != nil {
				return nil, err
			}
		}
		if works {
			working = append(working, cmd)
		}
	}
	return working, nil
}

func (m *manual) topicsPage(r *command.Request) (view.Draft, error) {
	var (
		lines   []string
		buttons []chat.Button
	)
	for _, t := range m.topics {
		working, err := t.workingHere(r)
		if err != nil {
			return view.Draft{}, err
		}
		var names []string
		for _, cmd := range working {
			if !cmd.Minor {
				names = append(names, "/"+cmd.Name)
			}
		}
		if len(names) > 0 {
			lines = append(lines, r.Style.Say("help-line", "Name", t, "Text", strings.Join(names, " ")))
			buttons = append(buttons, topicButton.New(t.Say(r.Style.Printer), t[0].Name))
		}
	}
	draft := view.Note(text.Lines(lines...) + "\n\n" + text.Lines(r.Style.Say("help-more"), r.Style.Say("help-rules")))
	draft.Buttons = view.Rows(buttons, 5, 3)
	return draft, nil
}

func (t topic) page(r *command.Request) (view.Draft, error) {
	if len(t) == 1 {
		return withWayBack(r.Style, explain(r.Style, t[0])), nil
	}
	working, err := t.workingHere(r)
	var lines []string
	for _, cmd := range working {
		lines = append(lines, summary(r.Style, cmd))
	}
	return withWayBack(r.Style, t.Say(r.Style.Printer)+"\n\n"+text.Lines(lines...)), err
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
