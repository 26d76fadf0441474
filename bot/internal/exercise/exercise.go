// Package exercise is "find the move", which puzzles, /learn, retries, guesses and
// problems share. It knows what each member has open and where, brings typed moves,
// replies and presses to it, and lets a piece be picked. A feature declares a [Kind],
// and says in its [Handlers] how a move is judged and what is said.
package exercise

import (
	"cmp"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// A Kind is what all of one feature's exercises have in common.
type Kind struct {
	// Name is the kind of their [view.BoardID]. It is stored, so it never changes.
	Name string
	// Mark begins their messages, and the label of a move that is offered beside other boards' moves.
	Mark string
	// Pick carries a square, or none to go back. The subject of every button is
	// the exercise's ID, with its step as the revision.
	Pick button.On[*engine.Square]
	Move button.On[engine.Move]
	// HasParts is set where the buttons carry the exercise's Part as well. See [InPart].
	HasParts bool

	// Patience is how long an exercise takes typed moves that are no reply to it. After that
	// they go to the member's games. With no patience set, it takes them until it is over.
	Patience time.Duration
	// Several lets a member have more than one open. Otherwise the latest closes the rest.
	Several bool
	// NoneOpen is the phrase that refuses a move in an exercise that is over. Finished, if
	// set, takes its place for a reply.
	NoneOpen, Finished string
}

// InPart is the argument of a button whose kind [Kind.HasParts].
type InPart[A any] struct {
	Part  string
	Value A
}

// A Ref names an exercise, and how far its member has come.
type Ref struct {
	ID int64
	// Part tells exercises apart where the number does not.
	Part string
	// Step changes with the position that is asked about.
	Step int
	Over bool
	// Revising is set for one that is being set from the notebook. It is not stored.
	Revising bool
	// ShownAt is zero unless the reference is to an open exercise, and not from a button or an old message.
	ShownAt time.Time
}

// A State is an exercise as it stands.
type State struct {
	*Kind
	Ref
	// Position is the one to find a move in, and Side is the member's.
	Position engine.Position
	Side     engine.Side
}

// An Exercise is a feature's own account of one.
type Exercise interface{ State() State }

// BoardID returns what a reply finds the exercise by.
func (s State) BoardID() view.BoardID { return view.BoardID{Kind: s.Name, ID: s.ID, Part: s.Part} }

// Subject returns what the exercise's buttons are on.
func (s State) Subject() button.Subject { return button.Subject{ID: s.ID, Revision: int64(s.Step)} }

// maker returns what makes one of an exercise's buttons.
func maker[A any](s State, k button.On[A]) button.Maker[A] {
	if !s.HasParts {
		return k.For(s.Subject())
	}
	return func(label string, value A) chat.Button {
		return button.On[InPart[A]](k).New(label, s.Subject(), InPart[A]{s.Part, value})
	}
}

// Illustrate returns a message for the member alone, which takes replies. Until
// the exercise is over it offers the pieces that can move.
func (s State) Illustrate(style view.Style, words string, picture *render.Board) view.Draft {
	draft := style.Illustrate(words, picture).Showing(s.BoardID())
	draft.Audience = chat.Asker
	draft.Entrance = view.Entrance{Board: s.BoardID(), Printer: style.Printer, Passing: true}
	if !s.Over {
		moves := &view.Moves{Pick: maker(s, s.Pick), Play: maker(s, s.Move)}
		draft.Entrance.Moves, draft.Menu = moves, style.MoveMenu(s.Position, moves.Pick, moves.Play)
	}
	return draft
}

// PickUp turns a draft into the second tap of a move, if the piece on a point can move.
func (s State) PickUp(style view.Style, draft *view.Draft, from engine.Square, others ...chat.Button) {
	style.PickUp(draft, from, maker(s, s.Move), others...)
}

// Back returns the button that puts a piece down again.
func (s State) Back(style view.Style) chat.Button {
	return maker(s, s.Pick)(style.Say("button-back"), nil)
}

// ReadMove reads a member's move, or says why it cannot be played.
func (s State) ReadMove(r *command.Request, written string) (engine.Move, error) {
	switch {
	case !s.Over:
		return r.ReadMove(s.Position, written, maker(s, s.Move))
	case r.Replied.Kind == s.Name:
		return engine.Move{}, text.Refuse(cmp.Or(s.Finished, s.NoneOpen))
	}
	return engine.Move{}, text.Refuse(s.NoneOpen)
}
