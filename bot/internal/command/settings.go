package command

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// The two panels of /settings.
const (
	memberPanel = "member"
	serverPanel = "server"
)

var settingOption = sync.OnceValue(func() option {
	opt := option{Option: chat.Option{Name: "setting"}}
	for _, s := range settingsTable() {
		opt.values = append(opt.values, value{s.name, strings.Join(spellings(text.New("setting-"+s.name)), " ")})
	}
	return opt
})

func (c *call) settings() (answer, error) {
	name, value := c.args["setting"], fold(c.args[valueOption.Name])
	if name == "" {
		name, value, _ = strings.Cut(value, "=")
	}
	draft, err := c.visitSetting(cmp.Or(name, memberPanel), value)
	return say(draft), err
}

func (c *call) pressSetting() (answer, error) {
	if opener := c.press.Game; opener != 0 && opener != c.MemberID {
		return answer{}, text.Refuse("not-your-button")
	}
	name, value, _ := strings.Cut(c.press.Argument, "=")
	draft, err := c.visitSetting(name, value)
	return replace(draft), err
}

// visitSetting shows a panel or a setting's values, or sets one and shows its panel.
func (c *call) visitSetting(name, value string) (view.Draft, error) {
	table := settingsTable()
	i := slices.IndexFunc(table, func(s setting) bool { return s.name == name && s.offered(c) })
	panel := name
	if i >= 0 {
		panel = table[i].panel
	} else if c.Anonymous {
		panel = serverPanel
	}
	switch {
	case panel != memberPanel && panel != serverPanel:
		return view.Draft{}, text.Refuse("unknown-setting", "Text", text.Quotable(name))
	case panel == serverPanel && !c.admin:
		return view.Draft{}, text.Refuse("admins-only")
	case panel == memberPanel && c.Anonymous:
		return view.Draft{}, text.Refuse("anonymous")
	case i >= 0 && value == "":
		return c.valuesOf(table[i]), nil
	case i >= 0:
		if err := c.apply(table[i], value); err != nil {
			return view.Draft{}, err
		}
	}
	return c.panel(panel)
}

func (c *call) apply(s setting, typed string) error {
	value, known := s.meaning(typed)
	if !known {
		return text.Refuse("bad-setting", "Text", text.Quotable(typed), "Values", c.Style.List(s.values))
	}
	if err := s.set(c, value); err != nil {
		return err
	}
	c.Style = view.MemberStyle(c.Member, c.Server, c.Locale)
	if s.panel == serverPanel {
		return c.Tx.Save(&c.Server)
	}
	return c.Tx.Save(&c.Member)
}

func (c *call) panel(panel string) (view.Draft, error) {
	lines := []string{c.Style.Say("panel-"+panel, "Name", c.Member.Name)}
	var buttons []chat.Button
	for _, s := range settingsTable() {
		if s.panel != panel || !s.offered(c) {
			continue
		}
		current, err := s.get(c)
		if err != nil {
			return view.Draft{}, err
		}
		title := c.Style.Say("setting-" + s.name)
		lines = append(lines, c.Style.Say("setting-line", "Setting", title, "Value", s.label(current)))
		buttons = append(buttons, c.settingButton(title, button.Settings, s.name))
	}
	if other := map[string]string{memberPanel: serverPanel, serverPanel: memberPanel}[panel]; c.admin && !c.Anonymous {
		buttons = append(buttons, c.settingButton(c.Style.Say("button-panel-"+other), button.Settings, other))
	}
	draft := view.Note(text.Lines(lines...))
	draft.Buttons = view.Rows(buttons, 5, 2)
	return draft, nil
}

func (c *call) valuesOf(s setting) view.Draft {
	title := c.Style.Say("setting-" + s.name)
	draft := view.Note(text.Lines(title, c.Style.Say("about-"+s.name)))
	draft.Menu = &chat.Menu{Prompt: title}
	for _, value := range s.values {
		draft.Menu.Choices = append(draft.Menu.Choices, c.settingButton(s.label(value).Say(c.Style.Printer), button.Set, s.name+"="+value))
	}
	draft.Buttons = [][]chat.Button{{c.settingButton(c.Style.Say("button-back"), button.Settings, s.panel)}}
	return draft
}

// settingButton names who opened the panel, since in a group others can reach it too.
func (c *call) settingButton(label string, action button.Action, argument string) chat.Button {
	return chat.Button{Label: label, Payload: button.Payload{Action: action, Game: c.MemberID, Argument: argument}.String()}
}
