// Package learn is /learn: a course of short exercises, from how the pieces
// move to the basic mates and the opening.
package learn

import (
	_ "embed"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/text"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

const (
	hintButton     button.On[exercise.InPart[string]] = "learn-hint"
	piecesButton   button.On[exercise.InPart[string]] = "learn-pieces"   // a piece set
	contentsButton button.Plain                       = "learn-contents" // on the member
)

// attempts are named by their member, with the drill's id as the part. Buttons carry
// all that there is to one, so any message of the course can be gone on with.
var attempts = &exercise.Kind{
	Name: "exercise", Mark: "🎓 ", Pick: "learn-pick", Move: "learn-move", HasParts: true,
	Patience: 15 * time.Minute, NoneOpen: "learn-none-open",
}

var topicOption = command.Option{Option: chat.Option{Name: "topic"}, Rest: true, Complete: completeTopic}

// New returns the feature.
func New(exercises *exercise.Set) command.Feature {
	exercise.Add(exercises, attempts, exercise.Handlers[attempt]{
		Load: load, Draft: attempt.draft, Judge: attempt.judge, Hint: attempt.showHint, BesideMoves: attempt.besideMoves,
		Steps: map[button.Any]exercise.Step[attempt]{hintButton: attempt.showHint, piecesButton: attempt.choosePieces},
	})
	return command.Feature{
		Commands: []command.Command{{
			Name: "learn", Aliases: "rules 规则 規則 luật", Action: command.Reads(typed), Options: []command.Option{topicOption}, Audience: chat.Asker,
		}},
		Buttons: map[button.Any]command.Action{
			button.Learn:   {Run: pressLearn, Linked: true},
			contentsButton: command.Reads(pressContents),
		},
		Forget: command.Forget{Deletes: []string{"solved_exercises.member_id"}},
	}
}
