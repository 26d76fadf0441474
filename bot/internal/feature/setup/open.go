package setup

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// staysOpen is how long after its last use a board takes edits that are no reply to it.
const staysOpen = time.Hour

// open handles /setup, and the commands that hand it a position to show.
func (f feature) open(r *command.Request) (command.Answer, error) {
	s, typed := &setup{}, r.Args[piecesOption.Name]
	if r.Command == kind {
		s.panel = editPanel
	}
	switch fen := r.Args[command.FENOption.Name]; {
	case r.Args[command.OpeningOption.Name] != "":
		position, err := r.Args.Position()
		if err != nil {
			return command.Answer{}, err
		}
		s.Setup, s.opening = position.Setup(), r.Args[command.OpeningOption.Name]
	case fen != "" && (r.Upload() == nil || strings.Count(fen, "/") > 8):
		// Any word with a slash in it is taken for a FEN, but one in a picture's caption must look like one.
		var err error
		s.Setup, err = engine.ParseSetup(fen)
		if fault, faulty := errors.AsType[*engine.FENError](err); faulty {
			return command.Answer{}, &text.Refusal{Phrase: view.FENFault(fault)}
		}
	case r.Upload() != nil:
		return f.readPicture(r, cmp.Or(r.Text, typed))
	case r.OnMessage:
		return command.Answer{}, text.Refuse("picture-missing")
	case typed != "":
		return command.Write(func(r *command.Request) (command.Answer, error) { return editMeant(r, typed) }), nil
	case r.Command != kind:
		return (&setup{Setup: engine.Start().Setup(), panel: introPanel}).show(r)
	}
	return typedEdit(typed).on(r, s)
}

// editMeant edits the board that is meant, or else a new and empty one.
func editMeant(r *command.Request, typed string) (command.Answer, error) {
	s, err := meant(r)
	if err != nil {
		return command.Answer{}, err
	} else if s == nil && r.OnPicture {
		return command.Answer{}, text.Refuse("setup-none-open")
	}
	return typedEdit(typed).on(r, cmp.Or(s, &setup{panel: editPanel}))
}

// meant returns the board that the request replies to, or else the one that the sender has open here, or nil.
func meant(r *command.Request) (*setup, error) {
	if r.Replied.Kind == kind {
		return visible(r, r.Replied.ID)
	}
	id, err := store.Value[int64](r.Tx, "SELECT id FROM setups WHERE member_id = $1 AND channel_id = $2 AND touched_at > $3 ORDER BY touched_at DESC, id DESC LIMIT 1",
		r.Member.ID, r.Channel.ID, r.Now.Add(-staysOpen))
	if err != nil {
		return nil, store.UnlessMissing(err)
	}
	return load(r.Tx, id)
}

// isMeant reports whether a message without a command is a picture, or an edit in reply to one
// in a group. Elsewhere plain text is taken for a move, and comes here through [candidates].
func isMeant(r *command.Request) bool {
	return r.Picture != nil || !r.Alone() && r.OnPicture && isEdit(r.Text)
}

// candidates offers a board only to a typed edit, or to a reply. So a set-up never
// takes a move that is meant for a game, and costs that move no query.
func candidates(r *command.Request) ([]command.Candidate, error) {
	typed := r.Args[command.MoveOption.Name]
	if r.Replied.Kind != kind && !isEdit(typed) {
		return nil, nil
	}
	s, err := meant(r)
	// Only the owner moves on a board. Anyone else's move may be meant for a game,
	// and be a reply only to get past Telegram's privacy mode.
	if s == nil || typed != "" && !isEdit(typed) && s.memberID != r.Member.ID {
		return nil, err
	}
	return []command.Candidate{{Here: true, Claims: true, Touched: s.touchedAt, Move: editMeant, Steps: map[string]command.Step{
		"analyze": func(r *command.Request) (command.Answer, error) { return analysis.on(r, s) },
		"board":   func(*command.Request) (command.Answer, error) { return command.Show(cardOf(s.id)), nil },
	}}}, nil
}
