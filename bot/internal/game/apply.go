package game

import "time"

// An Action is something done to a game, such as [Move] or [Resign].
type Action interface {
	apply(*change) error
}

// A Moment is when an action happens.
type Moment struct {
	// Wall is the time of day, which is stored with a move.
	Wall time.Time
	// Clock is the time that deadlines are kept on, which leaves out the bot's
	// downtime. Only a game with a time control needs it.
	Clock time.Time
	// Waited is how long the bot has kept the side to move waiting. They are not charged for it.
	Waited time.Duration
}

func (m Moment) arrival() time.Time { return m.Clock.Add(-m.Waited) }

// An Event is something that an action has brought about.
type Event uint8

// The events.
const (
	// Begun is a challenge being taken.
	Begun Event = iota
	// Dropped is a challenge, or a game without a move, coming to nothing.
	Dropped
	Moved
	TakenBack
	// Ended is a result being given, changed or struck out.
	Ended
	// Prompted is a change in what the game waits for: an offer, its refusal, a reminder or more time.
	Prompted
	// Retimed is a change to the clock that no player need hear of.
	Retimed
	// Revised is a change to a challenge's terms.
	Revised
)

// A Refusal says which rule forbids an action. Its text is the id of the phrase that tells a member so.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The refusals.
const (
	ErrNotYourGame   Refusal = "not-your-game"
	ErrNotYourTurn   Refusal = "not-your-turn"
	ErrBotIsThinking Refusal = "bot-is-thinking"
	ErrNotBegun      Refusal = "not-begun"
	ErrOver          Refusal = "game-is-over"
	ErrAlreadyVoid   Refusal = "already-void"

	ErrOwnChallenge      Refusal = "own-challenge"
	ErrNotYourChallenge  Refusal = "not-your-challenge"
	ErrChallengeIsGone   Refusal = "challenge-is-gone"
	ErrNotYourTerms      Refusal = "not-your-terms"
	ErrAlreadyHasPlayers Refusal = "already-has-players"

	ErrAlreadyOffered  Refusal = "already-offered"
	ErrOwnOffer        Refusal = "own-offer"
	ErrNothingToAnswer Refusal = "nothing-to-answer"
	ErrDrawTooEarly    Refusal = "draw-too-early"
	ErrBotIsBetter     Refusal = "draw-bot-is-better"

	ErrNothingToUndo       Refusal = "nothing-to-undo"
	ErrNoTakebackInEvent   Refusal = "no-takeback-in-event"
	ErrNoTakebackWhenRated Refusal = "no-takeback-when-rated"
	ErrNoMoreTakebacks     Refusal = "no-more-takebacks"
	ErrNothingToRedo       Refusal = "nothing-to-redo"
	ErrRedoBetweenMembers  Refusal = "redo-between-members"

	ErrOpponentHasTime Refusal = "opponent-has-time"
)

// A change is a copy of a game while an action works on it.
type change struct {
	Game
	by     Seat
	at     Moment
	events []Event
}

// Apply returns the game after an action, and what has happened in it. It
// leaves g as it was. An action that is not allowed gives a [Refusal].
func (g Game) Apply(by Seat, action Action, at Moment) (Game, []Event, error) {
	c := &change{Game: g, by: by, at: at}
	if err := action.apply(c); err != nil {
		return g, nil, err
	}
	return c.Game, c.events, nil
}

func (c *change) emit(event Event, notice string) {
	c.events, c.Notice = append(c.events, event), notice
}
