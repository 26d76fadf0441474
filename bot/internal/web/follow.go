package web

import (
	"context"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
)

const (
	// A page hears from the bot this often, and so can tell a dead link from a quiet game.
	heartbeat = 10 * time.Second
	// After this many heartbeats the page is asked to call again, which shows that it is
	// still there. One that has not done so by the next is lost.
	beatsPerCall = 4
	// onlookersPause gathers the changes of a busy board, such as a vote, for all but its players.
	onlookersPause = 250 * time.Millisecond
	// A page rests this many times as long as a reading took, since its member is charged for each.
	restAfterReading = 20
)

type following struct {
	Ticket string `json:"ticket"`
}

// follow sends a ticket's board, and sends it again whenever it changes.
func (s *Server) follow(ctx context.Context, asked following, out *stream) error {
	t, err := s.readTicket(asked.Ticket)
	if err != nil {
		return err
	}
	closePage, err := s.openPage(t.User)
	if err != nil {
		return err
	}
	defer closePage()
	// The page is a watcher before the board is read, so that no change falls between the two.
	watcher, remove := s.handler.Jobs.Watchers.Add(t.Board.Kind, t.Board.ID, t.MemberID)
	f := &follower{Server: s, ticket: t, out: out}
	defer f.leave(context.WithoutCancel(ctx))
	defer remove()
	return f.run(ctx, watcher)
}

func (s *Server) openPage(user string) (closePage func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.pages[user] >= pagesPerMember:
		return nil, errTooMany
	case s.allPages >= mostPages:
		return nil, errBusy
	}
	s.pages[user]++
	s.allPages++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.allPages--
		if s.pages[user]--; s.pages[user] == 0 {
			delete(s.pages, user)
		}
	}, nil
}

// A follower is one call of a page's.
type follower struct {
	*Server
	ticket
	out *stream
	// platform is empty until the board has been read.
	platform string
	// unconfirmed is set once a change has been sent, which only the page's next call would confirm.
	unconfirmed bool
}

func (f *follower) run(ctx context.Context, watcher *job.Watcher) error {
	beat := f.After(heartbeat)
	err := f.push(ctx, true)
	for beats := 0; err == nil; {
		select {
		case <-ctx.Done():
			return nil
		case <-watcher.Changed:
			f.unconfirmed = true
			err = f.push(ctx, false)
		case <-beat:
			if beats++; beats > beatsPerCall {
				return nil
			}
			beat, err = f.After(heartbeat), f.out.send(event{Again: beats == beatsPerCall})
		}
	}
	return err
}

func (f *follower) push(ctx context.Context, asked bool) error {
	if f.Now().Unix() >= f.Expires {
		return errNoEntry
	}
	began := time.Now()
	sight, e, err := f.look(ctx, f.ticket, asked)
	if err != nil {
		return err
	}
	f.platform = sight.Platform
	pause := max(onlookersPause, restAfterReading*time.Since(began))
	if err := f.out.send(e); err != nil {
		return err
	}
	if sight.Awaited {
		return f.handler.Note(ctx, f.platform, f.MemberID, f.Board, command.Reached)
	}
	if !asked && (sight.Course == nil || !sight.Course.Seated) {
		select {
		case <-ctx.Done():
		case <-time.After(min(pause, heartbeat/2)):
		}
	}
	return nil
}

// leave has the chat catch up with what it was spared while the member was on the page.
func (f *follower) leave(ctx context.Context) {
	select {
	case <-f.stopping:
		return
	default:
	}
	if f.platform == "" || f.MemberID == 0 || f.handler.Jobs.Watchers.Has(f.Board.Kind, f.Board.ID, f.MemberID) {
		return
	}
	if f.unconfirmed {
		if err := f.handler.Note(ctx, f.platform, f.MemberID, f.Board, command.Left); err != nil {
			f.Log.Warn("a member who left the touch board may miss a ping", "error", err)
		}
	}
	f.handler.Outbox.Wake(f.platform, outbox.Card{Kind: f.Board.Kind, SubjectID: f.Board.ID})
}

// look reads a ticket's board.
func (s *Server) look(ctx context.Context, t ticket, asked bool) (command.Sight, event, error) {
	// The number is taken first. A change that the reading misses brings another reading, with a higher one.
	sequence := s.sequence.Add(1)
	sight, err := s.handler.Look(ctx, t.Visitor, t.Board, asked)
	if err != nil {
		return sight, event{}, err
	}
	w := wirer{s.key, t}
	if sight.Refusal != nil {
		return sight, event{Closed: w.note(*sight.Refusal, sight.Viewer.Style)}, nil
	}
	board := w.board(sight.Board)
	board.Ticket, board.Sequence = s.key.seal(forTicket, t), sequence
	return sight, event{Board: board}, nil
}
