package view

import (
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// controls returns a card's menu and buttons.
func (s *Scene) controls(style Style) (*chat.Menu, [][]chat.Button) {
	switch s.State {
	case store.Challenged:
		return nil, [][]chat.Button{s.challengeButtons(style)}
	case store.Cancelled:
		return nil, nil
	case store.Over:
		return nil, [][]chat.Button{s.closingButtons(style)}
	}
	var rows [][]chat.Button
	if s.Overdue() {
		rows = append(rows, []chat.Button{
			styled(s.Button(style.Say("button-claim"), button.Claim, ""), chat.Primary),
			s.Button(style.Say("button-give-time"), button.GiveTime, ""),
		})
	}
	if s.Offer != "" {
		rows = append(rows, []chat.Button{
			styled(s.Button(style.Say("button-accept-"+s.Offer), button.Accept, ""), chat.Primary),
			s.Button(style.Say("button-decline"), button.Decline, ""),
		})
	}
	return s.Menu(style), append(rows, s.playingButtons(style))
}

func (s *Scene) challengeButtons(style Style) []chat.Button {
	refusal := style.Say("button-decline-or-withdraw")
	if s.Open() {
		refusal = style.Say("button-withdraw")
	}
	return []chat.Button{
		styled(s.Button(style.Say("button-accept"), button.Accept, ""), chat.Primary),
		s.Button(refusal, button.Decline, ""),
	}
}

func (s *Scene) playingButtons(style Style) []chat.Button {
	var row []chat.Button
	if s.AllowsTakeback() {
		row = append(row, s.Button(style.Say("button-undo"), button.Undo, ""))
	}
	if s.Kind == store.AgainstBot && len(s.Undone) > 0 {
		row = append(row, s.Button(style.Say("button-redo"), button.Redo, ""))
	}
	if s.Kind == store.AgainstBot && !s.BotToMove() {
		row = append(row, s.Button(style.Say("button-hint"), button.Hint, ""))
	}
	if !s.BotToMove() && s.Offer != play.DrawOffer {
		row = append(row, s.Button(style.Say("button-draw"), button.Draw, ""))
	}
	return append(row, s.Button(style.Say("button-resign"), button.AskResign, ""))
}

func (s *Scene) closingButtons(style Style) []chat.Button {
	var row []chat.Button
	if lesson := s.Tags[play.LessonTag]; lesson != "" {
		row = append(row, styled(Choice(style.Say("button-rematch"), button.Lesson, lesson), chat.Primary))
	} else {
		row = append(row, styled(s.Button(style.Say("button-rematch"), button.Rematch, ""), chat.Primary))
	}
	if level := s.suggestedLevel(); level != 0 {
		row = append(row, s.Button(style.Say("button-try-level", "Level", level), button.Rematch, strconv.Itoa(level)))
	}
	if len(s.Moves) > 0 {
		row = append(row, s.Button(style.Say("button-review"), button.Review, ""), s.Button(style.Say("button-replay"), button.Replay, "0"))
	}
	return append(row, s.Button(style.Say("button-export"), button.Export, ""))
}

// ResignQuestion asks a side whether it means to resign.
func (s *Scene) ResignQuestion(v Viewer, side engine.Side) Draft {
	words := text.Lines(s.heading(v.Style), v.Say("confirm-resign", "Name", s.player(v.Style, side)))
	draft := v.illustrated(words, v.boardAt(s.Course, len(s.Moves), v.Bottom))
	resign := s.Button(v.Say("button-really-resign"), button.Resign, side.String())
	draft.Buttons = [][]chat.Button{{styled(resign, chat.Danger), s.back(v.Style)}}
	return draft
}

func (s *Scene) back(style Style) chat.Button {
	return s.Button(style.Say("button-back"), button.Back, "")
}
