// Package study is a board to try lines on: a member's tree of moves and
// comments, on a card that a channel can watch or in a view of their own. From a
// study of their own live game they can set conditional moves.
//
// A step reads the study and changes it in memory on a reader, and then has the
// writer store it unless its revision has moved on.
package study

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

// The subject of these buttons is a study.
const (
	stepButton    button.On[button.Step]    = "study-step" // along the line shown
	moveButton    button.On[engine.Move]    = "study-move"
	masterButton  button.On[engine.Move]    = "study-master" // the masters' moves stay open
	pickButton    button.On[*engine.Square] = "study-pick"
	panelButton   button.On[panelPage]      = "study-panel"
	analyzeButton button.Plain              = "study-analyze"
	lineButton    button.On[int]            = "study-line" // one of the engine's lines, from 0
	flipButton    button.Plain              = "study-flip"
	promoteButton button.Plain              = "study-promote"
	pruneButton   button.Plain              = "study-prune"
	eraseButton   button.Plain              = "study-erase"
	shareButton   button.Plain              = "study-share"
	deleteButton  button.Plain              = "study-delete"
	playButton    button.Plain              = "study-play" // against the bot
	problemButton button.Plain              = "study-problem"
	saveButton    button.Plain              = "study-save"
	cancelButton  button.Plain              = "study-cancel"

	// These hold whatever the revision.
	showButton   button.Plain = "study-show"
	copyButton   button.Plain = "study-copy"
	exportButton button.Plain = "study-export"
	fenButton    button.Plain = "study-fen"
	newButton    button.Plain = "study-new"
)

var (
	movesOption   = command.Option{Option: chat.Option{Name: "moves"}, Rest: true}
	commentOption = command.Option{Option: chat.Option{Name: "comment", Essential: true}, Rest: true}
)

// New returns the feature.
func New() command.Feature {
	return command.Feature{
		Commands: []command.Command{
			{Name: "study", Action: command.Reads(open), Options: []command.Option{command.GameOption, command.FENOption, movesOption, command.OpeningOption}},
			{Name: "comment", Minor: true, Action: command.Reads(comment), Options: []command.Option{commentOption}},
		},
		Buttons: map[button.Any]command.Action{
			button.Study: command.Reads(openPressed),
			newButton:    command.Reads(openNew),
			copyButton:   forViewer(takeCopy),
			showButton:   {Run: command.OnSubject(owned, showAgain), Linked: true},
			listButton:   command.Reads(list),
			exportButton: forViewer(export),
			fenButton:    forViewer(fen),

			stepButton:    changing(step),
			moveButton:    changing(pressMove),
			masterButton:  changing(pressMove),
			pickButton:    changing(pick),
			panelButton:   changing(openPanel),
			lineButton:    changing(addBestLine),
			flipButton:    changing(flip),
			promoteButton: changing(promote),
			pruneButton:   changing(prune),
			eraseButton:   changing(erase),
			shareButton:   forOwner(share),
			analyzeButton: forOwner(analyze),
			playButton:    forOwner(playBot),
			problemButton: forOwner(setProblem),
			deleteButton:  forOwner(discard),
			saveButton:    forOwner(saveConditional),
			cancelButton:  forOwner(cancelConditional),
		},
		Cards:      map[string]outbox.Source{cardKind: content},
		Holdings:   []command.Holding{holding},
		Boards:     boards,
		Board:      boardFor,
		BoardKinds: []string{cardKind},
		OnGame:     playConditional,
		Forget:     command.Forget{First: removeCards, Deletes: []string{"studies.member_id", "conditional_moves.member_id"}},
	}
}
