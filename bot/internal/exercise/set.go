package exercise

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// A Set is every kind of exercise that the bot has.
type Set struct {
	kinds   []added
	buttons map[button.Any]command.Action
}

type added struct {
	*Kind
	candidate func(*command.Request, Ref) (command.Candidate, error)
	board     func(*command.Request, Ref) (view.Board, error)
	show      func(*command.Request, Ref) (command.Answer, error)
}

// NewSet returns an empty one.
func NewSet() *Set { return &Set{buttons: map[button.Any]command.Action{}} }

// Add puts a kind in a set.
func Add[E Exercise](set *Set, k *Kind, h Handlers[E]) {
	set.kinds = append(set.kinds, added{k, h.candidate, h.board, func(r *command.Request, ref Ref) (command.Answer, error) {
		return h.on(r, ref, func(e E, r *command.Request) (command.Answer, error) { return h.show(e, r, nil) })
	}})
	pick, picked := declared(k, k.Pick)
	set.buttons[pick] = h.pressed(k, func(e E, r *command.Request) (command.Answer, error) { return h.show(e, r, picked(r.Press)) })
	move, moved := declared(k, k.Move)
	set.buttons[move] = h.pressed(k, func(e E, r *command.Request) (command.Answer, error) { return h.try(e, r, moved(r.Press).String()) })
	for other, step := range h.Steps {
		set.buttons[other] = h.pressed(k, step)
	}
}

// declared returns a button as [maker] makes it for a kind, and how to read its value.
func declared[A *engine.Square | engine.Move](k *Kind, b button.On[A]) (button.Any, func(button.Payload) A) {
	if !k.HasParts {
		return b, b.Of
	}
	inPart := button.On[InPart[A]](b)
	return inPart, func(p button.Payload) A { return inPart.Of(p).Value }
}

// Feature returns what the kinds that have been added need from the core.
func (set *Set) Feature() command.Feature {
	f := command.Feature{Buttons: set.buttons, Boards: set.candidates, Board: set.board, Forget: command.Forget{Deletes: []string{"open_exercises.member_id"}}}
	for _, k := range set.kinds {
		f.BoardKinds = append(f.BoardKinds, k.Name)
	}
	return f
}

func (set *Set) named(name string) added {
	return set.kinds[slices.IndexFunc(set.kinds, func(k added) bool { return k.Name == name })]
}

// Revise sets one of another feature's exercises from the sender's notebook.
func (set *Set) Revise(r *command.Request, kind string, ref Ref) (command.Answer, error) {
	ref.Revising = true
	return set.named(kind).show(r, ref)
}

// board returns the sender's exercise as it stands.
func (set *Set) board(r *command.Request, id view.BoardID) (view.Board, error) {
	k := set.named(id.Kind)
	ref, _, err := k.Meant(r)
	if err != nil {
		return view.Board{}, err
	}
	return k.board(r, ref)
}

// candidates costs one statement for a member who has nothing open.
func (set *Set) candidates(r *command.Request) (candidates []command.Candidate, _ error) {
	open, err := openHere(r)
	if err != nil {
		return nil, err
	}
	for _, k := range set.kinds {
		ref, found := k.meantAmong(r, open)
		replied := r.Replied.Kind == k.Name
		if !found || r.Replied.Kind != "" && !replied {
			continue
		}
		switch c, err := k.candidate(r, ref); {
		case err == nil:
			candidates = append(candidates, c)
		case replied || !errors.As(err, new(*text.Refusal)):
			// Any other refusal is passed over: the exercise may be gone, and the move meant for another board.
			return nil, err
		}
	}
	return candidates, nil
}
