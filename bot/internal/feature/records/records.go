// Package records is games as records: their move lists, files in and out,
// replays and GIFs.
package records

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services) command.Feature {
	f, onGame := feature{services}, []command.Option{command.GameOption}
	return command.Feature{
		Commands: []command.Command{
			{Name: "moves", Minor: true, Action: command.Reads(moveList), Options: onGame},
			{Name: "export", OnBoards: true, Action: command.Reads(export), Options: onGame},
			{Name: "import", Action: command.Reads(f.importRecord), Options: []command.Option{command.FileOption, textOption, encodingOption}, Implied: isRecord},
			{Name: "replay", Action: command.Reads(replay), Options: onGame},
		},
		Buttons: map[button.Any]command.Action{
			button.Moves:      command.Reads(moveList),
			button.Export:     command.Reads(export),
			button.Replay:     command.Reads(replay),
			button.ReplayStep: command.Reads(replay),
			button.PlayOn:     command.Reads(command.OnSubject((*command.Request).Game, playOn)),
			button.Animate:    command.Reads(animate),
			shelfPage:         command.Reads(pressShelf),
			shelfPick:         command.Reads(pressShelf),
			shelfTake:         command.Reads(pressShelf),

			askThinButton:       command.Reads(askThin(thinButton)),
			thinButton:          command.Reads(thin),
			askThinServerButton: {Run: askThin(thinServerButton), Access: command.Admins},
			thinServerButton:    {Run: thin, Access: command.Admins},
		},
		Records:  map[string]command.RecordSource{scene.RecordSource: gameRecord},
		Holdings: holdings,
		Jobs:     map[string]job.Func{shelfJob: f.clearShelf},
		Forget:   command.Forget{First: forgetImports, Deletes: []string{"shelved_games.member_id"}},
	}
}
