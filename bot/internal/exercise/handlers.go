package exercise

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// A Step is something that a member does in an exercise.
type Step[E Exercise] = func(E, *command.Request) (command.Answer, error)

// Handlers are a feature's part. Load, Draft and Judge are needed.
type Handlers[E Exercise] struct {
	// Load returns the sender's exercise, or refuses. If it is over, or at another step
	// than a button names, the press does nothing but show it as it stands.
	Load func(*command.Request, Ref) (E, error)
	// Peek stands in for a costly Load until a typed move is known to be for this exercise.
	Peek func(*command.Request, Ref) (State, error)
	// ReadsFirst has Load and every step begin on a reader. Otherwise they run on the writer.
	ReadsFirst bool

	// Draft words the exercise as it stands.
	Draft func(E, *command.Request) view.Draft
	// Judge answers a legal move.
	Judge func(E, *command.Request, engine.Move) (command.Answer, error)
	// Hint answers /hint.
	Hint Step[E]
	// Steps are the exercise's other buttons.
	Steps map[button.Any]Step[E]

	// Show sends a draft, where that takes more than [State.Show].
	Show func(E, *command.Request, view.Draft) (command.Answer, error)
	// BesideMoves returns the buttons under a picked piece's moves, where [State.Back] is not all.
	BesideMoves func(E, view.Style) []chat.Button
}

// show answers with the exercise as it stands, and with the piece on a point picked up if one is given.
func (h Handlers[E]) show(e E, r *command.Request, from *engine.Square) (command.Answer, error) {
	state, draft := e.State(), h.Draft(e, r)
	if from != nil {
		others := []chat.Button{state.Back(r.Style)}
		if h.BesideMoves != nil {
			others = h.BesideMoves(e, r.Style)
		}
		state.PickUp(r.Style, &draft, *from, others...)
	}
	if h.Show != nil {
		return h.Show(e, r, draft)
	}
	return state.Show(r, command.Replace(draft))
}

func (h Handlers[E]) board(r *command.Request, ref Ref) (view.Board, error) {
	e, err := h.Load(r, ref)
	if err != nil {
		return view.Board{}, err
	}
	return h.Draft(e, r).AsBoard(r.Style), nil
}

func (h Handlers[E]) try(e E, r *command.Request, written string) (command.Answer, error) {
	move, err := e.State().ReadMove(r, written)
	if err != nil {
		return command.Answer{}, err
	}
	return h.Judge(e, r, move)
}

// on loads an exercise in the transaction in which a step is taken, since it may have changed since an earlier one.
func (h Handlers[E]) on(r *command.Request, ref Ref, step Step[E]) (command.Answer, error) {
	e, err := h.Load(r, ref)
	if err != nil {
		return command.Answer{}, err
	}
	return step(e, r)
}

// pressed returns the action of one of a kind's buttons.
func (h Handlers[E]) pressed(k *Kind, step Step[E]) command.Action {
	return command.Action{Writes: !h.ReadsFirst, Run: func(r *command.Request) (command.Answer, error) {
		subject := r.Press.Subject()
		ref := Ref{ID: subject.ID, Step: int(subject.Revision)}
		if k.HasParts {
			ref.Part = button.On[InPart[string]]("").Of(r.Press).Part
		}
		return h.on(r, ref, h.unlessStale(ref.Step, step))
	}}
}

// unlessStale guards a step that was asked for when the exercise stood at some point.
func (h Handlers[E]) unlessStale(asked int, step Step[E]) Step[E] {
	return func(e E, r *command.Request) (command.Answer, error) {
		if state := e.State(); state.Over || state.Step != asked {
			return h.show(e, r, nil)
		}
		return step(e, r)
	}
}

// candidate offers an exercise to typed moves and to /hint.
func (h Handlers[E]) candidate(r *command.Request, ref Ref) (command.Candidate, error) {
	state, err := h.peek(r, ref)
	if err != nil {
		return command.Candidate{}, err
	}
	c := command.Candidate{
		Position: state.Position, Side: state.Side, Turn: !state.Over, Here: true, Touched: ref.ShownAt, ReadsFirst: h.ReadsFirst,
		Move: func(r *command.Request, typed string) (command.Answer, error) {
			return h.on(r, ref, func(e E, r *command.Request) (command.Answer, error) { return h.try(e, r, typed) })
		},
		Button: func(r *command.Request, move engine.Move) (chat.Button, error) {
			return maker(state, state.Move)(state.Mark+r.Style.MoveLabel(state.Position, move), move), nil
		},
	}
	if h.Hint != nil && !state.Over {
		var hint command.Step = func(r *command.Request) (command.Answer, error) {
			return h.on(r, ref, h.unlessStale(state.Step, h.Hint))
		}
		if !h.ReadsFirst {
			hint = hint.Writing()
		}
		c.Steps = map[string]command.Step{"hint": hint}
	}
	return c, nil
}

func (h Handlers[E]) peek(r *command.Request, ref Ref) (State, error) {
	if h.Peek != nil {
		return h.Peek(r, ref)
	}
	e, err := h.Load(r, ref)
	if err != nil {
		return State{}, err
	}
	return e.State(), nil
}
