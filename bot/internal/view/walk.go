package view

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
)

// A Walk is a place along a line of moves, as a replay, a line of analysis and a
// study each show it.
type Walk struct {
	Viewer
	Game *engine.Game
	Ply  int
	// Players is empty where the moves are just Red's and Black's.
	Players [2]string
	Marks   Marks
}

// Marks holds the sign, or 0, of each of a game's moves. It is nil where they have not been judged.
type Marks []record.Mark

// At returns the sign after the move at a ply, such as "??", if it has one.
func (m Marks) At(ply int) string {
	if ply >= len(m) || m[ply] == 0 {
		return ""
	}
	return m[ply].String()
}

// Place says how far along the line the walk is.
func (w Walk) Place() string {
	return w.Say("replay-place", "Ply", w.Ply, "Plies", w.Game.Plies(), "Round", Round(w.Game, max(w.Ply-1, 0)))
}

// View shows the position, with the move that led to it between a heading and some notes.
func (w Walk) View(heading, notes string) Board {
	var played string
	if w.Ply > 0 {
		side := w.Game.PositionAt(w.Ply - 1).Turn()
		name := w.Players[side]
		if name == "" {
			name = SideName(side).Say(w.Printer)
		}
		played = w.narrate(name, w.Game, w.Ply-1, w.Marks.At(w.Ply-1))
	}
	return Board{Viewer: w.Viewer, Text: text.Lines(heading, played, notes), Picture: w.BoardAt(w.Game, w.Ply, w.Bottom)}
}

// Steps returns the rows of buttons that lead along the line.
func (w Walk) Steps(to button.Maker[button.Step]) [][]chat.Button {
	return stepper(w.Style, w.Ply, w.Game.Plies(), to)
}

// Narrate says who made a move, what it took and whether it gave check.
func (s Style) Narrate(player string, game *engine.Game, ply int) string {
	return s.narrate(player, game, ply, "")
}

func (s Style) narrate(player string, game *engine.Game, ply int, mark string) string {
	before, move := game.PositionAt(ply), game.Moves()[ply]
	words := s.Say("played", "Name", player, "Move", s.MarkedName(before, move, mark))
	if _, captures := before.At(move.To); captures {
		words += s.Say("takes", "Piece", s.KindAt(before, move.To))
	}
	if game.PositionAt(ply + 1).InCheck() {
		words += s.Say("check")
	}
	return words
}

// StudyButton returns a button that opens a record on the study board, as the viewer sees it now.
func (v Viewer) StudyButton(source string, id int64, ply int) chat.Button {
	return button.Study.New(v.Say("button-study"), button.Record{ID: id, Source: source, Ply: ply, Bottom: &v.Bottom})
}
