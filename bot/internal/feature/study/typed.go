package study

import (
	"cmp"
	"slices"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

const (
	// staysOpen is how long after its last use a study takes what is typed in its channel.
	staysOpen = time.Hour
	// rehearsal takes its place for a study of the member's own game, once the opponent
	// has moved. The member may not have seen that move yet.
	rehearsal      = 5 * time.Minute
	longestComment = 2000
)

func (s *study) boardID() view.BoardID { return view.BoardID{Kind: cardKind, ID: s.id} }

// repliedTo returns the study in the message that the request replies to, or 0.
func repliedTo(r *command.Request) int64 {
	if r.Replied.Kind != cardKind {
		return 0
	}
	return r.Replied.ID
}

// openHere returns the study that the sender last used in this channel, if it is
// still open, or else 0. A hidden one counts only where it can answer unseen.
func openHere(r *command.Request) (int64, error) {
	id, err := store.Value[int64](r.Tx, `SELECT CASE WHEN panel = $5 THEN 0 ELSE id END FROM studies
		WHERE member_id = $1 AND channel_id = $2 AND touched_at > $3 AND ($4 OR NOT hidden) ORDER BY touched_at DESC, id DESC LIMIT 1`,
		r.Member.ID, r.Channel.ID, r.Now.Add(-staysOpen), r.CanHide(), string(closedPanel))
	return id, store.UnlessMissing(err)
}

// meant returns the study that a typed move is for, or nil. A reply to a study is always
// for it. Otherwise the study gives way to any game here, except the one that it rehearses.
func meant(r *command.Request) (*study, error) {
	if id := repliedTo(r); id != 0 {
		return owned(r, id)
	}
	id, err := openHere(r)
	if id == 0 {
		return nil, err
	}
	games, err := r.Running(r.Member)
	if err != nil {
		return nil, err
	}
	s, err := load(r.Tx, id)
	if err != nil {
		return nil, err
	}
	if s.ownGame() && !s.rehearsing(r.Now) ||
		slices.ContainsFunc(games, func(g *play.Game) bool { return g.In(r.Channel.ID) && (g.ID != s.gameID || !s.takesConditional()) }) {
		return nil, nil
	}
	return s, nil
}

// rehearsing reports whether the owner is still trying moves for their game, and has not gone back to playing it.
func (s *study) rehearsing(now time.Time) bool {
	return s.behind == 0 || s.behind == 1 && s.live.ToMove(s.memberID) && !s.settled && now.Sub(s.touchedAt) < rehearsal
}

func boards(r *command.Request) ([]command.Candidate, error) {
	s, err := meant(r)
	if s == nil {
		return nil, err
	}
	position := s.course().Position()
	board := command.Candidate{
		Position: position, Side: position.Turn(), Turn: true, Here: true, Touched: s.touchedAt,
		Rehearses: s.gameID, ReadsFirst: true,
		Move: func(r *command.Request, typed string) (command.Answer, error) {
			if err := s.playWritten(r, typed); err != nil {
				return command.Answer{}, err
			}
			return s.store(r, false)
		},
		Button: func(r *command.Request, move engine.Move) (chat.Button, error) {
			label := text.Facts(r.Style.Say("study-title", "Study", s.id), r.Style.MoveLabel(position, move))
			return moveButton.New(label, s.subject(), move), nil
		},
	}
	ended, err := play.LastEnded(r.Tx, r.Member.ID, r.Channel.ID)
	// A game that has since ended here, or been imported, is likelier to be meant by other commands.
	if repliedTo(r) != 0 || !ended.After(s.touchedAt) && (!s.ownGame() || !s.live.In(r.Channel.ID)) {
		on := func(do studyStep) command.Step {
			return func(r *command.Request) (command.Answer, error) { return do(r, s) }
		}
		board.Steps = map[string]command.Step{"export": on(export), "analyze": on(analyze), "move": on(offerPieces)}
	}
	return []command.Candidate{board}, err
}

func offerPieces(r *command.Request, s *study) (command.Answer, error) {
	s.panel, s.page = piecesPanel, 0
	return s.store(r, false)
}

// comment adds to what the move shown has, so that nothing is lost. A lone sign
// such as !? marks the move instead.
func comment(r *command.Request) (command.Answer, error) {
	id, err := openHere(r)
	if id = cmp.Or(repliedTo(r), id); id == 0 {
		return command.Answer{}, cmp.Or(err, text.Refuse("no-study"))
	}
	s, err := owned(r, id)
	if err != nil {
		return command.Answer{}, err
	}
	typed, node := r.Args[commentOption.Name], s.node()
	switch mark, isMark := markOf(typed); {
	case typed == "":
		return command.Say(r.Note("study-comment-how")), nil
	case chat.Length(typed) > longestComment:
		return command.Answer{}, text.Refuse("study-comment-too-long", "Count", longestComment)
	case isMark && len(s.path) > 0:
		s.edit(func() { node.Marks = append(slices.DeleteFunc(node.Marks, judgesMove), mark) })
		s.goTo(s.path)
	default:
		s.edit(func() { node.Comment = text.Lines(node.Comment, typed) })
		s.goTo(s.path)
		s.page = lastPage
	}
	if err := s.checkSize(); err != nil {
		return command.Answer{}, err
	}
	return s.store(r, false)
}

func judgesMove(mark record.Mark) bool { return mark >= record.Good && mark <= record.Dubious }

func markOf(typed string) (record.Mark, bool) {
	for mark := record.Good; judgesMove(mark); mark++ {
		if mark.String() == text.Fold(typed) {
			return mark, true
		}
	}
	return 0, false
}
