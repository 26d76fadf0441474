package command

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// A Candidate is a board on which a member could mean a move: a game, a puzzle or the
// like. Only a game may be offered from another channel.
type Candidate struct {
	// GameID is 0 for a board that is no game.
	GameID   int64
	Position engine.Position
	// Side is the one that the member plays, and Turn is set if they may move now.
	Side engine.Side
	Turn bool
	Here bool
	// Final is set where a move cannot be taken back.
	Final   bool
	Touched time.Time
	// Rehearses is the game, if any, whose next moves the member is trying on this board.
	Rehearses int64
	// Claims is set where what was typed may be no move, but has a meaning on this board.
	// The board takes it unless it is a move on another that was touched later.
	Claims bool

	// Move plays or refuses a typed move, in a step that writes unless ReadsFirst is set.
	Move       func(r *Request, typed string) (Answer, error)
	ReadsFirst bool
	// Button returns a button that plays a legal move. Its label names the board.
	Button func(r *Request, move engine.Move) (chat.Button, error)
	// Steps are what other commands do on this board, by their names. Each starts
	// by reading. It is taken if the board is named, or was touched later than every game here.
	Steps map[string]Step
}

// boards returns the boards that the sender could mean, the last touched first.
// A request that names a board can mean only that one.
func (r *Request) boards() (boards []Candidate, err error) {
	namedKind := r.Replied.Kind
	if _, named := r.GameNumber(); named {
		namedKind = view.GameKind
	}
	for _, f := range r.handler.features {
		if f.Boards == nil || namedKind != "" && !slices.Contains(f.BoardKinds, namedKind) {
			continue
		}
		offered, err := f.Boards(r)
		if err != nil {
			return nil, err
		}
		boards = append(boards, offered...)
	}
	if len(boards) == 0 && namedKind != "" && namedKind != view.GameKind && !r.OnPage {
		// The board takes no moves from the sender, so the reply is as to any other picture.
		r.Replied = view.BoardID{}
		return r.boards()
	}
	slices.SortStableFunc(boards, func(a, b Candidate) int { return b.Touched.Compare(a.Touched) })
	return boards, nil
}

// Board returns a board as the sender may see it, from the feature that it belongs to.
func (r *Request) Board(id view.BoardID) (view.Board, error) {
	if f := r.handler.featureOf(id); f != nil {
		r.Replied = id
		return f.Board(r, id)
	}
	return view.Board{}, text.Refuse("card-is-gone")
}

// repliesToUnknown reports whether the request names no board, but replies to a picture.
// Such a picture takes no moves, or is too old for the outbox to know what it shows.
func (r *Request) repliesToUnknown() bool {
	_, named := r.GameNumber()
	return r.OnPicture && !named && r.Replied.Kind == ""
}

func isHere(b Candidate) bool { return b.Here }
func onTurn(b Candidate) bool { return b.Turn }
func isGame(b Candidate) bool { return b.GameID != 0 }

// onBoards returns what a bare command does: its step on a board that is no game, or else its own.
func (cmd Command) onBoards(r *Request) (Answer, error) {
	if _, named := r.GameNumber(); named || r.repliesToUnknown() {
		return cmd.Run(r)
	}
	boards, err := r.boards()
	if unlessDamaged(err) != nil {
		return Answer{}, err
	}
	for _, b := range boards {
		if step := b.Steps[cmd.Name]; step != nil {
			return step(r)
		} else if isGame(b) && b.Here {
			break
		}
	}
	return cmd.Run(r)
}

// UnderOtherBoard reports whether a board that is no game is open here.
func (r *Request) UnderOtherBoard() (bool, error) {
	boards, err := r.boards()
	return slices.ContainsFunc(boards, func(b Candidate) bool { return !isGame(b) && b.Turn }), err
}

// PlayMove takes a typed move to the board that it is meant for. It is the one
// place that decides this.
func (r *Request) PlayMove(typed string) (Answer, error) {
	boards, err := r.boards()
	if err != nil {
		return Answer{}, err
	}
	if len(boards) == 0 {
		return Answer{}, text.Refuse("no-game")
	}
	move := typedMove(typed)
	if i := slices.IndexFunc(boards, func(b Candidate) bool { return b.Claims }); i >= 0 && !slices.ContainsFunc(boards[:i], move.fits) {
		return Write(func(r *Request) (Answer, error) { return boards[i].Move(r, typed) }), nil
	}
	meant, doubt := move.choose(boards)
	switch {
	case r.repliesToUnknown() && slices.ContainsFunc(boards, move.fits):
		return Answer{}, r.askWhere(text.New("reply-in-doubt", "Text", text.Quotable(typed)), move, boards)
	case move.mayBeRehearsed(boards):
		return Answer{}, r.askWhere(text.New("move-or-rehearsal", "Text", text.Quotable(typed)), move, filter(boards, isHere))
	case len(meant) > 1:
		return Answer{}, r.askWhere(text.New("which-game"), move, meant)
	case doubt:
		return Answer{}, r.askWhere(text.New("move-in-doubt", "Text", text.Quotable(typed)), move, boards)
	}
	var elsewhere []chat.Button
	if !move.fits(meant[0]) {
		if elsewhere, err = r.moveButtons(move, boards); err != nil {
			return Answer{}, err
		}
	}
	step := func(r *Request) (Answer, error) {
		answer, err := meant[0].Move(r, typed)
		if refusal, ok := errors.AsType[*text.Refusal](err); ok && len(elsewhere) > 0 {
			err = Ask(text.New("move-fits-elsewhere", "Refusal", refusal.Phrase), elsewhere...)
		}
		return answer, err
	}
	if meant[0].ReadsFirst {
		return step(r)
	}
	return Write(step), nil
}

func (r *Request) askWhere(words text.Phrase, move typedMove, boards []Candidate) error {
	buttons, err := r.moveButtons(move, boards)
	if err != nil {
		return err
	}
	return Ask(words, buttons...)
}

// moveButtons returns a button for each way in which a move could be played on some boards.
func (r *Request) moveButtons(move typedMove, boards []Candidate) (buttons []chat.Button, err error) {
	byNumber := func(a, b Candidate) int { return cmp.Compare(a.GameID, b.GameID) }
	for _, board := range slices.SortedStableFunc(slices.Values(boards), byNumber) {
		for _, reading := range move.readings(board) {
			b, err := board.Button(r, reading)
			if buttons = append(buttons, b); err != nil || len(buttons) == view.MenuSize {
				return buttons, err
			}
		}
	}
	return buttons, nil
}

// narrow applies each filter in turn, passing over any that would leave nothing.
func narrow[T any](all []T, filters ...func(T) bool) []T {
	for _, keep := range filters {
		if kept := filter(all, keep); len(kept) > 0 {
			all = kept
		}
	}
	return all
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(value T) bool { return !keep(value) })
}

// ReadMove reads a move in a position, or teaches why it cannot be played, with
// buttons for what else it could mean.
func (r *Request) ReadMove(position engine.Position, written string, makeMove button.Maker[engine.Move]) (engine.Move, error) {
	move, err := position.ReadMoveIn(written, r.Style.Letters())
	refusal, refused := errors.AsType[*engine.MoveError](err)
	if !refused {
		return move, err
	}
	reason := r.Style.MoveRefusal(position, refusal)
	if meant, err := position.ReadMove(fromRanksOneToTen(written)); err == nil && len(refusal.Candidates) == 0 {
		reason.Phrase = text.New("move-by-other-ranks", "Text", text.Quotable(written), "Move", r.Style.MoveName(position, meant))
		refusal.Candidates = []engine.Move{meant}
	}
	if len(refusal.Candidates) == 0 {
		return move, reason
	}
	question := Ask(reason.Phrase)
	for _, candidate := range refusal.Candidates {
		question.Buttons = append(question.Buttons, makeMove(r.Style.ChoiceLabel(position, candidate), candidate))
	}
	return move, question
}
