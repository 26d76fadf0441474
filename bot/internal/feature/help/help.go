// Package help tells a newcomer what the bot does: /help, /start and the greeting.
package help

import (
	_ "embed"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

const (
	languageButton button.Kind[chat.Language] = "language"
	piecesButton   button.Kind[string]        = "own-pieces" // a piece set
	topicButton    button.Kind[string]        = "help"       // a topic's first command, or none for the list of topics
)

const commandName = "command"

// New returns the feature. Each of the others that has commands is a topic of /help.
func New(others []command.Feature) command.Feature {
	m := new(manual)
	commandOption := command.Option{Option: chat.Option{Name: commandName}, Rest: true, Complete: m.complete}
	own := []command.Command{
		{Name: "help", Action: command.Action{Run: m.typed, Access: command.Anyone}, Options: []command.Option{commandOption}},
		{Name: "start", Action: command.Action{Run: start, Access: command.Anyone}, Options: []command.Option{command.ValueOption}, Unlisted: true},
	}
	m.commands = listed(append(command.CommandsOf(others), own...))
	for _, f := range others {
		if commands := listed(f.Commands); len(commands) > 0 {
			m.topics = append(m.topics, commands)
		}
	}
	return command.Feature{
		Commands: own,
		Buttons: map[button.Any]command.Action{
			languageButton: {Run: pressLanguage, Writes: true, Access: command.AdminsSeeMore},
			piecesButton:   command.Writes(pressPieces),
			topicButton:    {Run: m.press, Access: command.Anyone},
		},
		Greet: greeting,
	}
}

func listed(commands []command.Command) []command.Command {
	return slices.DeleteFunc(slices.Clone(commands), func(cmd command.Command) bool { return cmd.Unlisted })
}
