// Package puzzle is things to solve: rated puzzles, the daily puzzle, the
// notebook's entries, and practice at textbook endings.
package puzzle

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

const (
	hintButton   button.Plain           = "puzzle-hint"
	revealButton button.Plain           = "puzzle-reveal"
	stepButton   button.On[button.Step] = "puzzle-step" // along the solution

	themesButton button.Kind[button.None] = "puzzle-themes"
	themeButton  button.Kind[string]      = "puzzle-theme" // the theme to deal a puzzle of

	notebookButton button.Kind[button.None] = "notebook"
	practiseButton button.Kind[button.None] = "notebook-next"
	askEmptyButton button.Kind[button.None] = "notebook-empty?"
	emptyButton    button.Plain             = "notebook-empty" // of the member who was asked
)

// puzzles are named by the attempt's number, with its ply as the step. The daily
// card, which is nobody's attempt, has the puzzle's id as its part.
var puzzles = &exercise.Kind{
	Name: "puzzle", Mark: "🧩 ", Pick: "puzzle-pick", Move: "puzzle-move",
	Several: true, NoneOpen: "no-puzzle", Finished: "puzzle-is-finished",
}

var kindOption = command.Option{Option: chat.Option{Name: "kind"}, Choices: []command.Choice{
	{Name: "daily", Aliases: "today 每日 每日一题 每日一題"},
	{Name: "endgame", Aliases: "endgames ending 残局 殘局 例胜 例勝 例胜残局 例勝殘局"},
	{Name: "themes", Aliases: "theme"},
	{Name: "notebook", Aliases: "mistakes 错题 錯題"},
}}

type feature struct {
	*command.Services
	exercises *exercise.Set
}

// New returns the feature.
func New(services *command.Services, exercises *exercise.Set) command.Feature {
	f := &feature{Services: services, exercises: exercises}
	exercise.Add(exercises, puzzles, exercise.Handlers[*Attempt]{
		Load: attemptNamed, Draft: (*Attempt).draft, Judge: f.judge, Show: f.send, Hint: f.hint,
		Steps: map[button.Any]exercise.Step[*Attempt]{hintButton: f.hint, revealButton: f.reveal},
	})
	return command.Feature{
		Commands: []command.Command{
			{Name: "puzzle", Action: command.Writes(f.open), Options: []command.Option{kindOption, themeOption, command.MoveOption}, Audience: chat.Asker},
		},
		Buttons: map[button.Any]command.Action{
			button.PuzzleOpen: {Run: f.open, Writes: true, Linked: true},
			stepButton:        command.Reads(stepThrough),
			themesButton:      command.Reads(offerThemes),
			themeButton:       command.Writes(func(r *command.Request) (command.Answer, error) { return f.dealCalled(r, themeButton.Of(r.Press)) }),
			notebookButton:    command.Reads(showNotebook),
			practiseButton:    command.Writes(f.practise),
			askEmptyButton:    command.Reads(askToEmpty),
			emptyButton:       command.Writes(emptyNotebook),
			button.Lesson:     command.Reads(f.ending),
		},
		Settings: []command.Setting{dailySetting()},
		Cards:    map[string]outbox.Source{dailyCard: dailyContent},
		Jobs:     map[string]job.Func{DailyJob: f.postDaily},
		Records:  map[string]command.RecordSource{recordSource: command.Built(solutionRecord)},
		Forget: command.Forget{
			First:   forgetDailies,
			Deletes: []string{"solvers.member_id", "puzzle_attempts.member_id", "server_solvers.member_id", "daily_results.member_id", notebook.MemberColumn},
		},
	}
}
