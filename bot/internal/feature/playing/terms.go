package playing

import (
	"cmp"
	"slices"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// termsButton carries all the terms that it stands for, so choosing them stores
// nothing until there is a challenge. Until then its subject is zero.
const termsButton button.Kind[choice] = "terms"

type choice struct {
	button.Subject
	// Next is what the press leads to: a list to pick from, posting, or just these terms.
	Next     string
	Side     engine.Side
	Handicap engine.Handicap
	Rated    int
	// Seconds are for the whole game if there is an Increment, and else for each move.
	Seconds   int
	Increment *int
}

const (
	pickTime     = "time"
	pickHandicap = "odds"
	post         = "post"
)

func (c choice) terms() play.Terms {
	// A made-up number must not overflow into one that is allowed.
	seconds := func(n int) time.Duration { return time.Duration(min(n, 1e9)) * time.Second }
	terms := play.Terms{Side: c.Side, Handicap: c.Handicap, Rated: c.Rated == 1, Time: game.TimeControl{PerMove: seconds(c.Seconds)}}
	if c.Increment != nil {
		terms.Time = game.TimeControl{Base: seconds(c.Seconds), Increment: seconds(*c.Increment)}
	}
	return terms
}

var (
	usualTimes = []game.TimeControl{
		{Base: 5 * time.Minute, Increment: 3 * time.Second}, {Base: 10 * time.Minute, Increment: 5 * time.Second},
		{Base: 20 * time.Minute}, {Base: 30 * time.Minute, Increment: 10 * time.Second},
		{PerMove: text.Day}, {PerMove: 3 * text.Day},
	}
	handicaps = []engine.Handicap{"", engine.LeftHorse, engine.TwoHorses, engine.NinePieces}
)

// A panel makes the buttons that change some terms.
type panel struct {
	view.Style
	play.Terms
	subject button.Subject
	private bool
}

func (c *card) panel(style view.Style) panel {
	return panel{style, c.Terms(), c.Subject(), c.Private()}
}

// button returns a button that carries the panel's terms.
func (p panel) button(label, next string) chat.Button {
	c := choice{Subject: p.subject, Next: next, Side: p.Side, Handicap: p.Handicap, Seconds: int(cmp.Or(p.Time.Base, p.Time.PerMove).Seconds())}
	if p.Time.Whole() {
		c.Increment = new(int(p.Time.Increment.Seconds()))
	}
	if p.Rated {
		c.Rated = 1
	}
	return termsButton.New(label, c)
}

func (p panel) withTime(label string, control game.TimeControl) chat.Button {
	p.Time = control
	return p.button(label, "")
}

// rows returns the list that has been opened, or else a button for each term.
func (p panel) rows(opened string) (rows [][]chat.Button) {
	switch opened {
	case pickTime:
		return view.Rows(p.times(), 4, 2)
	case pickHandicap:
		return view.Rows(p.handicaps(), 2, 2)
	}
	if each := p.Time.PerMove; each > 0 && each <= time.Hour {
		// Many who ask for ten minutes mean it for the game.
		rows = append(rows, []chat.Button{p.withTime(p.Say("button-whole-game", "Time", text.Duration(each)), game.TimeControl{Base: each})})
	}
	swapped, switched := p, p
	swapped.Side, switched.Rated, switched.Handicap = p.Side.Opponent(), !p.Rated, ""
	row := []chat.Button{p.button(p.Say("button-time"), pickTime), swapped.button(p.Say("button-swap"), "")}
	if p.Start == nil {
		row = append(row, p.button(p.Say("button-handicap"), pickHandicap))
	}
	if p.Start == nil && !p.private {
		row = append(row, switched.button(p.Say(map[bool]string{false: "button-rate", true: "button-unrate"}[p.Rated]), ""))
	}
	return append(rows, row)
}

// ticked labels an entry in a list, and marks the one that is chosen now. Picking that again closes the list.
func ticked(label string, chosen bool) string {
	if label = text.Capitalised(label); chosen {
		return "✓ " + label
	}
	return label
}

func (p panel) times() (buttons []chat.Button) {
	times := usualTimes
	if !slices.Contains(times, p.Time) {
		times = slices.Concat(times, []game.TimeControl{p.Time})
	}
	for _, control := range times {
		label := play.TimeName(control)
		if control.Increment > 0 {
			label = text.New("button-clock", "Minutes", control.Base.Minutes(), "Seconds", control.Increment.Seconds())
		}
		buttons = append(buttons, p.withTime(ticked(label.Say(p.Printer), control == p.Time), control))
	}
	return buttons
}

func (p panel) handicaps() (buttons []chat.Button) {
	for _, handicap := range handicaps {
		picked := p
		picked.Handicap, picked.Rated = handicap, p.Rated && handicap == ""
		buttons = append(buttons, picked.button(ticked(p.handicapName(handicap), handicap == p.Handicap), ""))
	}
	return buttons
}

func (p panel) handicapName(handicap engine.Handicap) string {
	if handicap == "" {
		return p.Say("no-handicap")
	}
	return p.Say("give-handicap", "Handicap", text.New("handicap-"+string(handicap)))
}

// pressChallenge shows the usual terms, before anything is posted.
func pressChallenge(r *command.Request) (command.Answer, error) {
	draft, err := proposal(r, choice{})
	return r.Tell(draft), err
}

func proposal(r *command.Request, chosen choice) (_ view.Draft, err error) {
	p := panel{Style: r.Style, Terms: chosen.terms(), private: r.Place.Private()}
	p.Time, err = play.CheckedTime(p.Time)
	heading, label, rated := "proposal", "button-post", "unrated"
	if p.private {
		heading, label = "proposal-private", "button-invite-friend"
	}
	if p.Rated {
		rated = "rated"
	}
	draft := view.Note(text.Lines(p.Say(heading), "⏱ "+play.TimeName(p.Time).Say(p.Printer),
		text.Facts(p.Say("you-play", "Side", view.SideName(p.Side)), p.handicapName(p.Handicap), p.Say(rated))))
	draft.Buttons = append([][]chat.Button{{view.Styled(p.button(p.Say(label), post), chat.Primary)}}, p.rows(chosen.Next)...)
	return draft, err
}

func pressTerms(r *command.Request) (command.Answer, error) {
	switch chosen := termsButton.Of(r.Press); {
	case !slices.Contains(handicaps, chosen.Handicap):
		return command.Answer{}, text.Refuse("unknown-button")
	case chosen.ID != 0 && chosen.Next == "":
		return command.Write(unlessStale(revise)), nil
	case chosen.ID != 0:
		return unlessStale(openList)(r)
	case chosen.Next == post:
		return command.Write(postProposal), nil
	default:
		draft, err := proposal(r, chosen)
		return command.Replace(draft), err
	}
}

func revise(r *command.Request, g *play.Game) (command.Answer, error) {
	err := r.Actor().Revise(g, termsButton.Of(r.Press).terms())
	return r.ShowGame(g), err
}

// openList shows a list on the challenge's card, which can be accepted meanwhile.
func openList(r *command.Request, g *play.Game) (command.Answer, error) {
	c, err := loadCard(r.Tx, g, r.Now)
	if err = cmp.Or(err, g.CheckChallenger(r.Member)); err != nil {
		return command.Answer{}, err
	}
	display := r.DisplayTo(chat.Everyone)
	c.traits, c.opened = r.Traits, termsButton.Of(r.Press).Next
	draft := c.draft(c.viewerOf(display), false)
	// The list is no part of the game's board, so the touch board shows it as a question.
	draft.Entrance = view.Entrance{}
	return stepAnswer(g, display, draft), nil
}

// doubleTap is the time within which posting the same terms again is taken for a slip.
const doubleTap = 10 * time.Second

func postProposal(r *command.Request) (command.Answer, error) {
	terms := termsButton.Of(r.Press).terms()
	own, err := r.Unfinished(r.Member)
	if err != nil {
		return command.Answer{}, err
	}
	for _, g := range own {
		if g.Open() && g.In(r.Channel.ID) && g.Terms() == terms && r.Now.Sub(g.CreatedAt) < doubleTap {
			return r.ShowGame(g), nil
		}
	}
	g, err := makeChallenge(r, terms)
	if err != nil {
		return command.Answer{}, err
	}
	return inPlace(r, g)
}

// inPlace answers with a game's first card in this channel, in the place of any message that was pressed for it.
func inPlace(r *command.Request, g *play.Game) (command.Answer, error) {
	if !r.Pressed() || r.MessagePrivate {
		return r.ShowGame(g), nil
	}
	return r.ShowGame(g), play.CardOf(g.ID).Adopt(r.Tx, r.Channel.ID, r.Message)
}

// asSeen guards a step that accepts. It asks again about a challenge whose terms
// have changed, unless the request is a press on those very terms.
func asSeen(step gameStep) gameStep {
	return func(r *command.Request, g *play.Game) (command.Answer, error) {
		forThem := g.Invites(play.SeatOf(r.Member)) || g.Open() && g.CreatorID != r.Member.ID
		if !forThem || !g.Revised() || r.Press.Subject() == g.Subject() {
			return step(r, g)
		}
		c, err := loadCard(r.Tx, g, r.Now)
		if err != nil {
			return command.Answer{}, err
		}
		words := text.New("terms-are-now", "Changed", text.New("terms-have-changed"), "Terms", c.challengeTerms(r.Style))
		return command.Answer{}, command.Suggest(words, view.Styled(acceptButton.New(r.Style.Say("button-accept"), g.Subject()), chat.Primary))
	}
}
