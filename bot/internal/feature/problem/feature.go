// Package problem is a position that a member posts for a channel to solve. Attempts
// are private, the card lists who has solved it, and the solution is hidden until its
// setter shows it or its time is up.
package problem

import (
	_ "embed"
	"time"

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
	// kind is that of the exercises, the cards and the records, and the name of the command.
	kind = "problem"
	// timeJob closes a problem whose time is up, and later removes it.
	timeJob = "problem-time"
)

// The subject of these buttons is a problem.
const (
	solveButton    button.Plain = "problem-solve"
	solutionButton button.Plain = "problem-solution"

	// These are its setter's.
	postButton   button.Plain   = "problem-post"   // in spite of the engine's doubt
	engineButton button.Plain   = "problem-engine" // with the engine's solution instead
	closeButton  button.Plain   = "problem-close"
	timeButton   button.On[int] = "problem-time" // the hours that it is to stay open from now
)

// attempts are named by their problem, with the number of moves found as the step.
var attempts = &exercise.Kind{
	Name: kind, Mark: "📌 ", Pick: "problem-pick", Move: "problem-move", Patience: 30 * time.Minute, NoneOpen: "problem-is-over",
}

var (
	solutionOption = command.Option{Option: chat.Option{Name: "solution"}, Rest: true}
	timeOption     = command.Option{Option: command.TimeOption.Option, Wording: "problem-time", Shape: command.TimeOption.Shape}
)

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services, exercises *exercise.Set) command.Feature {
	exercise.Add(exercises, attempts, exercise.Handlers[*attempt]{
		Load: loadAttempt, ReadsFirst: true, Draft: (*attempt).draft, Judge: (*attempt).judge, Show: (*attempt).send,
		Hint: func(*attempt, *command.Request) (command.Answer, error) {
			return command.Answer{}, text.Refuse("problem-no-hints")
		},
	})
	return command.Feature{
		Commands: []command.Command{{
			Name: kind, Action: command.Reads(set), Audience: chat.Asker, Options: []command.Option{command.FENOption, solutionOption, timeOption},
			Works: command.InGroups,
		}},
		Buttons: map[button.Any]command.Action{
			solveButton:    {Run: begin, Linked: true},
			solutionButton: {Run: command.OnSubject(visible, showSolution), Linked: true},
			postButton:     command.Writes(command.OnSubject(owned, postAnyway)),
			engineButton:   command.Reads(command.OnSubject(owned, postEngines)),
			closeButton:    command.Writes(command.OnSubject(owned, closeNow)),
			timeButton:     command.Writes(command.OnSubject(owned, changeTime)),
		},
		Cards:   map[string]outbox.Source{kind: content},
		Jobs:    map[string]job.Func{timeJob: feature{services}.keepTime},
		Records: map[string]command.RecordSource{kind: command.Built(solutionRecord)},
		Forget:  command.Forget{First: forget, Deletes: []string{"problem_attempts.member_id", "problems.member_id"}},
	}
}
