package command

import (
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

func (c *call) start() (answer, error) { return say(c.greeting()), nil }

// greeting says how to begin, offers the languages, and names missing permissions.
func (c *call) greeting() view.Draft {
	style := c.publicStyle()
	words := style.Say("greeting")
	if c.Place.Private() {
		words = style.Say("greeting-private")
	}
	if missing := c.missing(c.Server.Threads); len(missing) > 0 {
		words = text.Lines(words, style.Say("missing-permissions", "Permissions", permissionNames(style.Printer, missing)))
	}
	var languages []chat.Button
	for _, language := range text.Languages {
		languages = append(languages, view.Choice(style.Say("value-"+string(language)), button.Language, string(language)))
	}
	return view.Draft{Message: chat.Message{Text: words, Buttons: [][]chat.Button{languages}}}
}

// missing returns the permissions that the bot lacks here, with or without the one for threads.
func (c *call) missing(threads bool) []chat.Permission {
	return slices.DeleteFunc(slices.Clone(c.Missing), func(p chat.Permission) bool { return p == chat.CreateThreads && !threads })
}

func permissionNames(p text.Printer, permissions []chat.Permission) string {
	names := make([]string, len(permissions))
	for i, permission := range permissions {
		names[i] = p.Say("permission-" + string(permission))
	}
	return p.List(names)
}

// pressLanguage sets the server's language for an admin, and their own for anyone else.
func (c *call) pressLanguage() (answer, error) {
	name := "language"
	if c.admin && !c.Place.Private() {
		name = "server-language"
	}
	if _, err := c.visitSetting(name, c.press.Argument); err != nil {
		return answer{}, err
	}
	if !c.admin {
		return say(c.note("own-language-set")), nil
	}
	return replace(c.greeting()), nil
}
