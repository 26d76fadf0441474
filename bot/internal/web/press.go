package web

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// A pressing is an action that the page was offered, with the text that it takes, if any.
type pressing struct {
	Ticket string `json:"ticket"`
	Action string `json:"action"`
	Text   string `json:"text"`
}

// press does what a button does, and sends its answers.
func (s *Server) press(ctx context.Context, p pressing, out *stream) error {
	t, err := s.readTicket(p.Ticket)
	if err != nil {
		return err
	}
	action, offered := s.key.check(t.actions(), p.Action)
	if !offered || t.MemberID == 0 {
		return errNotYours
	}
	if about, asks := strings.CutPrefix(action, explaining); asks {
		return explain(about, p.Text, out)
	}
	deed := command.Deed{On: t.Board, Payload: action}
	if name, typed := strings.CutPrefix(action, "/"); typed {
		deed = command.Deed{On: t.Board, Command: name, Text: p.Text}
	} else if action == editing {
		if deed.Payload, err = s.edit(ctx, t, p.Text); err != nil {
			return err
		}
	}
	page := &page{answers: make(chan answer, mostAnswers)}
	if err := s.handler.Act(ctx, t.Visitor, deed, page); err != nil {
		return err
	}
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.After(heartbeat):
			err = out.send(event{})
		case a, more := <-page.answers:
			if !more {
				return out.send(event{Done: true})
			}
			err = s.sendAnswer(ctx, t, a, out)
		}
	}
	return err
}

// explaining starts the action that asks why a move is illegal. A language and a position follow.
const explaining = "why "

// explain plays nothing, so a page that has fallen behind cannot move by it.
func explain(about, written string, out *stream) error {
	tag, fen, _ := strings.Cut(about, " ")
	language := chat.Language(tag)
	position, fenErr := engine.ParseFEN(fen)
	move, moveErr := engine.ParseICCS(written)
	if fenErr != nil || moveErr != nil {
		return errBadRequest
	}
	_, err := position.Play(move)
	refusal, illegal := errors.AsType[*engine.MoveError](err)
	if !illegal {
		return errBadRequest
	}
	words := text.Printer{Language: language}.Say("touched-move-illegal", "Reason", view.WhyIllegal(position, refusal))
	return cmp.Or(out.send(event{Note: &note{Language: language, Text: words}}), out.send(event{Done: true}))
}

// editing is the action of every edit, since there are too many to offer one by one.
const editing = "edit"

// edit returns the press that makes a change such as "h2e2", "h2C" or "h2.", on a board that the visitor may edit.
func (s *Server) edit(ctx context.Context, t ticket, change string) (payload string, err error) {
	sight, err := s.handler.Look(ctx, t.Visitor, t.Board, false)
	if err != nil || sight.Editor == nil {
		return "", cmp.Or[error](err, errNotYours)
	}
	if move, err := engine.ParseICCS(change); err == nil {
		return sight.Editor.Move(move.From, move.To).Payload, nil
	}
	if len(change) != len("h2C") {
		return "", errBadRequest
	}
	at, err := engine.ParseSquare(change[:2])
	piece, known := pieceOf(change[2])
	if err != nil || !known {
		return "", errBadRequest
	}
	return sight.Editor.Put(at, piece).Payload, nil
}

func (s *Server) sendAnswer(ctx context.Context, t ticket, a answer, out *stream) error {
	w, entrance := wirer{s.key, t}, a.Entrance
	switch {
	case entrance.Board.Kind == "" && a.Board == nil:
		return out.send(event{Note: w.note(a.Draft, a.style)})
	case entrance.Board.Kind == "":
		return out.send(event{Board: w.board(a.AsBoard(a.style))})
	}
	t.Board = entrance.Board
	_, e, err := s.look(ctx, t, false)
	if err != nil {
		return err
	}
	if entrance.Passing {
		// It stands for the board until that changes.
		passing := w.board(a.AsBoard(a.style))
		if lasting := e.Board; lasting != nil {
			passing.Ticket, passing.Sequence, passing.Version, passing.Passing = lasting.Ticket, lasting.Sequence, lasting.Version, true
		}
		e = event{Board: passing}
	} else if e.Closed != nil {
		e = event{Note: e.Closed}
	}
	return out.send(e)
}

// mostAnswers is more than any request has: one, and perhaps an amendment.
const mostAnswers = 4

type answer struct {
	view.Draft
	style view.Style
}

// A page is an [outbox.Page]. It never waits, since whoever pressed may have gone.
type page struct {
	outbox.Expired
	answers chan answer
}

func (p *page) Show(draft view.Draft, style view.Style) {
	select {
	case p.answers <- answer{draft, style}:
	default:
	}
}

func (p *page) End() { close(p.answers) }
