// Package review is the engine as a coach: hints, analyses of a position, and
// reviews of a whole game.
package review

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

const (
	reviewStep  button.On[*button.Ply] = "review>"  // none for the chart
	mistakeStep button.On[button.Ply]  = "mistake>" // from one mistake to another
	mistakeLine button.On[placeAfter]  = "mistake-line"

	lineStep     button.Kind[placeInLine] = "line"
	deeperButton button.Kind[placeInLine] = "deeper"

	retryButton     button.Plain = "retry"  // a new message
	retryStep       button.Plain = "retry>" // in place of the pressed one
	retryShowAnswer button.Plain = "retry-answer"
)

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services, exercises *exercise.Set) command.Feature {
	addRetries(exercises)
	onGame := []command.Option{command.GameOption}
	return command.Feature{
		Commands: []command.Command{
			{Name: "hint", OnBoards: true, Action: command.Reads(hint), Options: onGame, Audience: chat.Asker},
			{Name: "analyze", OnBoards: true, Action: command.Reads(analyze), Options: []command.Option{command.GameOption, command.FENOption, command.PictureOption}},
			{Name: "review", Action: command.Reads(review), Options: onGame},
		},
		Buttons: map[button.Any]command.Action{
			button.Hint:    command.Reads(hint),
			button.Analyze: command.Reads(analyze),
			lineStep:       command.Reads(stepAnalysis),
			button.Review:  command.Reads(review),
			reviewStep:     command.Reads(review),
			mistakeStep:    command.Reads(review),
			mistakeLine:    command.Reads(review),
			deeperButton:   command.Reads(feature{services}.deepen),
		},
		Board: boardFor, BoardKinds: []string{cardKind},
		Commentary: commentary,
		Records:    analysisRecords(),
		Cards:      map[string]outbox.Source{cardKind: content},
		Jobs:       map[string]job.Func{Job: feature{services}.judge},
		Forget:     command.Forget{Keeps: []string{"reviews.member_id"}},
	}
}
