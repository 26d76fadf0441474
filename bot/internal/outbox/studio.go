package outbox

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

// gallerySize is how many boards are kept, at about 40 KB each. They are drawn
// again for every new game, common opening, offer and retry.
const gallerySize = 64

// A studio draws pictures, no more at once than there are cores.
type studio struct {
	easels chan struct{}

	mu sync.Mutex
	// gallery holds the latest plain boards, the last used at the end.
	gallery []exhibit
}

type exhibit struct {
	subject subject
	picture chat.Picture
}

// A subject is all that a board without marks or arrows shows.
type subject struct {
	position      engine.Position
	flipped, iccs bool
	pieces        render.PieceSet
	lastMove      engine.Move
}

func newStudio() *studio { return &studio{easels: make(chan struct{}, runtime.GOMAXPROCS(0))} }

// atEasel waits for its turn, and runs work that draws.
func (s *studio) atEasel(ctx context.Context, work func() error) error {
	select {
	case s.easels <- struct{}{}:
		defer func() { <-s.easels }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// draw finishes a draft. The caller has an easel.
func (s *studio) draw(draft view.Draft) (chat.Message, error) {
	wanted, plain := subjectOf(draft.Board)
	if !plain {
		return draft.Finish()
	}
	if picture, kept := s.take(wanted); kept {
		picture.Alt = draft.Alt
		draft.Board, draft.Picture = nil, &picture
	}
	message, err := draft.Finish()
	if err == nil && draft.Board != nil {
		s.hang(exhibit{wanted, *message.Picture})
	}
	return message, err
}

func subjectOf(board *render.Board) (s subject, plain bool) {
	if board == nil || board.Selected != nil || len(board.Marks) > 0 || len(board.Arrows) > 0 {
		return s, false
	}
	s = subject{position: board.Position, flipped: board.Flipped, iccs: board.ICCS, pieces: board.Pieces}
	if board.LastMove != nil {
		s.lastMove = *board.LastMove
	}
	return s, true
}

func (s *studio) take(wanted subject) (chat.Picture, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.gallery, func(e exhibit) bool { return e.subject == wanted })
	if i < 0 {
		return chat.Picture{}, false
	}
	found := s.gallery[i]
	s.gallery = append(slices.Delete(s.gallery, i, i+1), found)
	return found.picture, true
}

func (s *studio) hang(e exhibit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.gallery) == gallerySize {
		s.gallery = slices.Delete(s.gallery, 0, 1)
	}
	s.gallery = append(s.gallery, e)
}
