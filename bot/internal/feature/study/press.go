package study

import (
	"fmt"
	"slices"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
)

// A studyStep answers a request that is about a study.
type studyStep func(*command.Request, *study) (command.Answer, error)

// visible returns a study to its owner, and to those in the channel of its card.
func visible(r *command.Request, id int64) (*study, error) {
	s, err := load(r.Tx, id)
	if err == nil && s.memberID != r.Member.ID && (s.hidden || s.channelID != r.Channel.ID) {
		return nil, text.Refuse("study-is-gone")
	}
	return s, err
}

func owned(r *command.Request, id int64) (*study, error) {
	s, err := load(r.Tx, id)
	if err == nil && s.memberID != r.Member.ID {
		return nil, text.Refuse("not-your-study")
	}
	return s, err
}

func forViewer(do studyStep) command.Action { return command.Reads(command.OnSubject(visible, do)) }

// forOwner returns the action of a button that only the owner may press. If the study has
// changed since the button was made, the press only shows the study as it stands.
func forOwner(do studyStep) command.Action {
	return command.Reads(func(r *command.Request) (command.Answer, error) {
		s, err := owned(r, r.Press.Subject().ID)
		switch {
		case err != nil:
			return command.Answer{}, err
		case s.overtaken || s.channelID != r.Channel.ID && s.revision != r.Press.Subject().Revision:
			return s.store(r, false)
		case s.revision != r.Press.Subject().Revision:
			return s.show(r, false)
		}
		return do(r, s)
	})
}

// changing is [forOwner] for a change that is then stored and shown.
func changing(change func(*command.Request, *study) error) command.Action {
	return forOwner(func(r *command.Request, s *study) (command.Answer, error) {
		if err := change(r, s); err != nil {
			return command.Answer{}, err
		}
		return s.store(r, false)
	})
}

// goTo shows a place in the tree, with the usual buttons.
func (s *study) goTo(path record.Path) { s.path, s.panel, s.page = path, mainPanel, 0 }

// edit makes a change to the tree that is the owner's own work.
func (s *study) edit(change func()) {
	before := s.Game.Moves()
	change()
	if !slices.Equal(s.Game.Moves(), before) {
		// The result was that of another line.
		s.Result = game.NoResult
	}
	s.firstEdit, s.edited, s.unsaved = s.firstEdit || !s.edited, true, true
}

// play goes on from the place shown by some moves, and adds those that are new.
func (s *study) play(moves ...engine.Move) (err error) {
	line := slices.Concat(s.course().Moves(), moves)
	path := s.find(line)
	if len(path) == len(line) {
		s.goTo(path)
		return nil
	}
	if s.edit(func() { path, err = s.graft(line) }); err != nil {
		return err
	}
	s.goTo(path)
	return s.checkSize()
}

func (s *study) playWritten(r *command.Request, written string) error {
	game := s.course()
	if len(game.Position().LegalMoves()) == 0 {
		return text.Refuse("position-is-over")
	}
	move, err := r.ReadMove(game.Position(), written, moveButton.For(s.subject()))
	if err != nil {
		return err
	}
	return s.play(move)
}

func pressMove(r *command.Request, s *study) error {
	err := s.playWritten(r, moveButton.Of(r.Press).String())
	if r.Press.Is(masterButton) && commentOf(s.node()) == "" {
		s.panel = mastersPanel
	}
	return err
}

func step(r *command.Request, s *study) error {
	line := s.wholeLine()
	s.goTo(line[:min(stepButton.Of(r.Press).Ply, len(line))])
	return nil
}

func pick(r *command.Request, s *study) error {
	from := pickButton.Of(r.Press)
	if from == nil {
		return text.Refuse("unknown-button")
	}
	s.panel, s.page = destinationsPanel, int(*from)
	return nil
}

func openPanel(r *command.Request, s *study) error {
	to := panelButton.Of(r.Press)
	if !slices.Contains(openable, to.Panel) {
		return text.Refuse("unknown-button")
	}
	s.panel, s.page = to.Panel, min(to.Page, lastPage)
	return nil
}

func flip(_ *command.Request, s *study) error {
	s.flipped = !s.flipped
	s.goTo(s.path)
	return nil
}

// played returns how many plies of the main line are a live game's, which no edit may displace.
func (s *study) played() int {
	if s.live == nil {
		return 0
	}
	return len(s.live.Moves)
}

func (s *study) promotable() bool {
	return len(s.path) > s.played() && fork(s.path[s.played():]) >= 0
}

func (s *study) prunable() bool { return len(s.path) > s.played() || fork(s.path) >= 0 }

func promote(_ *command.Request, s *study) error {
	if s.promotable() {
		s.edit(func() { s.goTo(s.Promote(s.path)) })
	}
	return nil
}

func prune(_ *command.Request, s *study) error {
	if s.prunable() {
		s.edit(func() { s.Delete(s.path) })
		s.goTo(s.path[:len(s.path)-1])
	}
	return nil
}

func erase(_ *command.Request, s *study) error {
	node := s.node()
	s.edit(func() { node.Intro, node.Comment, node.Marks = "", "", nil })
	s.goTo(s.path)
	return nil
}

func discard(_ *command.Request, s *study) (command.Answer, error) {
	return command.Write(func(r *command.Request) (command.Answer, error) {
		r.Change.Tell(cardKind, s.id)
		words := r.PublicStyle().Say("study-deleted", "Study", s.id)
		return command.Replace(view.Draft{Message: chat.Message{Text: words, Audience: s.audience()}}), remove(r.Tx, s.id)
	}), nil
}

func export(r *command.Request, s *study) (command.Answer, error) {
	if err := r.Tx.Release(); err != nil {
		return command.Answer{}, err
	}
	pgn, err := s.pgn()
	file := &chat.File{Name: fmt.Sprintf("study-%d.pgn", s.id), Data: []byte(pgn)}
	words := text.Facts(r.PublicStyle().Say("study-title", "Study", s.id), s.name(r.PublicStyle()))
	return s.guard(r, command.Say(view.Draft{Shows: s.boardID(), Message: chat.Message{Text: words, File: file, Audience: r.FileAudience()}})), err
}

// fen is a message of its own, since a phone copies a message whole. Its button
// keeps it from being a pop-up, which cannot be copied at all.
func fen(r *command.Request, s *study) (command.Answer, error) {
	position := s.course().Position()
	draft := view.Note(position.FEN())
	draft.Buttons = [][]chat.Button{{reachedButton(r.Style, position)}}
	return s.guard(r, command.Say(draft)), nil
}
