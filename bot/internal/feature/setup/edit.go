package setup

import (
	"slices"
	"strings"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

// An edit changes a set-up in memory.
type edit func(*command.Request, *setup) error

// changing returns the action of a button that edits. Anyone but the owner edits a copy.
func changing(change edit) command.Action {
	return command.Writes(command.OnSubject(visible, change.on))
}

// on makes the edit, as one step for the undo button, and shows the result.
func (change edit) on(r *command.Request, s *setup) (command.Answer, error) {
	before, doubts := s.FEN(), s.storedDoubts()
	if s.hand = (holding{}); s.panel == introPanel {
		s.panel = mainPanel
	}
	if err := change(r, s); err != nil {
		return command.Answer{}, err
	}
	if s.FEN() != before {
		s.earlier, s.opening = before+"\n"+doubts, ""
		s.revision++
	}
	return s.show(r)
}

func unlessStale(change edit) edit {
	return func(r *command.Request, s *setup) error {
		if s.revision != r.Press.Subject().Revision {
			return nil
		}
		return change(r, s)
	}
}

// put also settles any doubt about the point. A side has one general, so putting it down moves it.
func (s *setup) put(at engine.Square, what occupant) {
	s.doubts = slices.DeleteFunc(s.doubts, func(d doubt) bool { return d.point() == at })
	piece, stands := what.piece()
	if !stands {
		s.Setup = s.Without(at)
		return
	}
	for _, other := range s.Find(piece) {
		if piece.Kind == engine.General && other != at {
			s.put(other, nothing)
		}
	}
	s.Setup = s.With(at, piece)
}

// shift reports false if there is nothing to move.
func (s *setup) shift(from, to engine.Square) bool {
	what := occupantOf(s.At(from))
	if what != nothing && from != to {
		s.put(from, nothing)
		s.put(to, what)
	}
	return what != nothing
}

func (s *setup) setTurn(side engine.Side) { s.Setup, s.asksTurn = s.WithTurn(side), false }

func (s *setup) replace(with engine.Setup) error {
	s.Setup, s.doubts = with, nil
	return nil
}

// play makes a move by the rules, which also says whose move it was.
func (s *setup) play(r *command.Request, written string) error {
	position, err := s.playable()
	if err != nil {
		return err
	}
	move, err := r.ReadMove(position, written, moveButton.For(s.subject()))
	if err != nil {
		return err
	}
	after, err := position.Play(move)
	s.shift(move.From, move.To)
	s.Setup, s.asksTurn = after.Setup(), false
	return err
}

func pressPut(r *command.Request, s *setup) error {
	to := putButton.Of(r.Press)
	if !to.What.valid() {
		return text.Refuse("unknown-button")
	}
	s.put(to.At, to.What)
	return nil
}

func pressShift(r *command.Request, s *setup) error {
	move := shiftButton.Of(r.Press)
	s.shift(move.From, move.To)
	return nil
}

func pressMove(r *command.Request, s *setup) error { return s.play(r, moveButton.Of(r.Press).String()) }

func pressTurn(r *command.Request, s *setup) error {
	s.setTurn(turnButton.Of(r.Press))
	return nil
}

func pressFlip(r *command.Request, s *setup) error {
	s.flipped = flipButton.Of(r.Press) == engine.Black
	return nil
}

func pressUndo(_ *command.Request, s *setup) error {
	if fen, doubts, changed := strings.Cut(s.earlier, "\n"); changed {
		return s.restore(fen, doubts)
	}
	return nil
}

func pressPanel(r *command.Request, s *setup) error {
	if s.panel = panelButton.Of(r.Press); s.panel != mainPanel && s.panel != editPanel {
		return text.Refuse("unknown-button")
	}
	return nil
}

func pressHand(r *command.Request, s *setup) error {
	if s.panel, s.hand = editPanel, handButton.Of(r.Press); !s.hand.What.valid() || s.hand.File > len(files) {
		return text.Refuse("unknown-button")
	}
	return nil
}
