package game

import "xiangqibot/engine"

// An Offer is what one player has asked of the other. The zero Offer is none.
type Offer struct {
	Kind string
	By   engine.Side
}

// The kinds of offer. They are stored.
const (
	DrawOffer     = "draw"
	TakebackOffer = "takeback"
	// ResignOffer is the bot's, to a member who may prefer to play on to mate.
	ResignOffer = "resign"
)

const (
	// openingPlies must be played from the usual start before the bot takes a draw.
	openingPlies = 20
	// DrawMargin is the advantage, a third of a pawn, that the bot does not count as one.
	DrawMargin = 33
)

// OfferDraw offers a draw, or accepts the one that the opponent has offered. The bot answers at once.
type OfferDraw struct{}

func (OfferDraw) apply(c *change) error {
	side, err := c.SideToAct(c.by)
	switch {
	case err != nil:
		return err
	case c.Seats[side.Opponent()].Holder == Bot:
		return c.offerBotDraw()
	case c.Offer == Offer{DrawOffer, side.Opponent()}:
		return Accept{}.apply(c)
	}
	return c.offer(Offer{DrawOffer, side})
}

// PastOpening reports whether the opening is over after some plies. A game from
// a set-up position has none.
func (g Game) PastOpening(plies int) bool { return plies >= openingPlies || g.FromSetUp() }

// offerBotDraw goes by the score of the bot's last move, so it needs no search.
func (c *change) offerBotDraw() error {
	switch {
	case c.flagFalls():
		return nil
	case c.BotToMove():
		return ErrBotIsThinking
	case len(c.Moves) == 0, !c.PastOpening(len(c.Moves)):
		return ErrDrawTooEarly
	case c.Moves[len(c.Moves)-1].Score > DrawMargin:
		return ErrBotIsBetter
	}
	c.end(Drawn, Agreed)
	return nil
}

// When the bot offers to resign.
const (
	// hopeless is a score at which the bot expects one point in thirty.
	hopeless = -950
	// It offers after hopelessMoves such moves in a row, and again every offerAgain.
	hopelessMoves = 5
	offerAgain    = 10
)

// botDespairs reports whether the move just made is one with which the bot offers to resign.
func (c *change) botDespairs() bool {
	limit, moves := hopeless, 0
	if c.Handicap != "" {
		// At odds it starts far behind, and means to catch up.
		limit *= 2
	}
	for ply := len(c.Moves) - 1; ply >= 0 && c.PastOpening(ply+1) && c.Moves[ply].Score <= limit; ply -= 2 {
		moves++
	}
	return moves%offerAgain == hopelessMoves
}

// offer allows each side each offer once in a position, since each one pings.
func (c *change) offer(offer Offer) error {
	bit := 1 << offer.By
	if offer.Kind == TakebackOffer {
		bit <<= 2
	}
	if c.OffersMade&bit != 0 || c.Offer == offer {
		return ErrAlreadyOffered
	}
	c.OffersMade |= bit
	c.Offer = offer
	c.emit(Prompted, "")
	return nil
}

// Asks reports whether a challenge or an offer waits for a member's answer.
func (g Game) Asks(member Seat) bool {
	side, plays := g.sideOf(member)
	return g.Invites(member) || plays && g.Offer.Kind != "" && g.Offer.By != side
}

// Accept takes a challenge or an offer.
type Accept struct{}

func (Accept) apply(c *change) error {
	if c.State == Challenged {
		return c.takeChallenge()
	}
	if err := c.checkAsked(); err != nil || c.flagFalls() {
		return err
	}
	switch c.Offer.Kind {
	case DrawOffer:
		c.end(Drawn, Agreed)
	case ResignOffer:
		c.end(WinFor(c.Offer.By.Opponent()), Resigned)
	default:
		c.takeBack(c.Offer.By)
	}
	return nil
}

// Decline turns down a challenge or an offer, or withdraws the member's own challenge.
type Decline struct{}

func (Decline) apply(c *change) error {
	if c.State == Challenged {
		return c.turnDownChallenge()
	}
	err := c.checkAsked()
	c.Offer = Offer{}
	c.emit(Prompted, noticeDeclined)
	return err
}

func (c *change) checkAsked() error {
	side, plays := c.sideOf(c.by)
	switch {
	case c.State == Cancelled:
		return ErrChallengeIsGone
	case !plays:
		return ErrAlreadyHasPlayers
	case c.Offer.Kind == "":
		return ErrNothingToAnswer
	case c.Offer.By == side:
		return ErrOwnOffer
	}
	return nil
}
