package app_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/engine"
	"xiangqibot/store"
)

var (
	crowdSeeds = flag.Int("crowd.seeds", 2, "how many crowds TestARandomCrowd runs")
	crowdSteps = flag.Int("crowd.steps", 400, "how many things each crowd does")
)

var (
	crowdMembers = []chat.User{
		{ID: "1", Name: "阿明", Handle: "ming"},
		{ID: "2", Name: strings.Repeat("@everyone *<b>", 9), Handle: "Sam"},
		{ID: "3", Name: "\u202e\n"},
		{ID: "4", Name: "admin", Handle: "admin"},
	}
	crowdAdmin  = crowdMembers[3]
	crowdPlaces = []chat.Place{{Server: "club", Channel: "main"}, {Server: "club", Channel: "side"}, {Server: "park", Channel: "lawn"}}

	// crowdLines are typed more often than the rest of the menu. N is a game's number.
	crowdLines = []string{
		"play", "play black 1", "play nine", "play " + sampleBoard, "play black " + sampleBoard + " b", "play 4k4/9/9 w",
		"challenge", "challenge rated", "challenge rated 1h", "challenge rated black 10m", "challenge horse black",
		"challenge 10+5", "play adaptive", "games finished", "games live",
		"accept", "accept", "accept", "accept #N", "decline", "undo", "undo", "redo", "draw", "resign", "board #N", "void #N",
		"move", "move #N h2e2", "move 马二进四", "move 前车平六", "level 2", "import h2e2 h9g7", "import 炮二平五 炮二平五",
		"settings confirm on", "settings confirm off", "settings language en", "settings notation wxf", "settings pieces letters",
		"settings server-language zh-Hant", "settings server-language en", "settings pings off", "settings levels 1-3",
	}
)

// A crowd is members who do anything at all, in several rooms.
type crowd struct {
	*stage
	*rand.Rand
	audit  *audit
	events int
}

// Whatever members type and press, every stored game stays a legal game with a
// consistent result, record and rating, and every request gets a sound answer.
func TestARandomCrowd(t *testing.T) {
	for seed := range *crowdSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			likeDiscord := seed%2 == 0
			s := newStage(t, chat.Traits{PrivateReplies: likeDiscord, OwnsCommands: likeDiscord, BareMoves: !likeDiscord})
			c := &crowd{stage: s, Rand: rand.New(rand.NewPCG(uint64(seed), 0)), audit: &audit{stage: s}}
			for step := range *crowdSteps {
				if did := c.act(); t.Failed() {
					t.Fatalf("at step %d: %s", step, did)
				}
			}
			c.audit.standings()
			c.audit.variety()
		})
	}
}

func anyOf[T any](c *crowd, choices []T) T { return choices[c.IntN(len(choices))] }

func (c *crowd) act() string {
	// A move that fair play has held back is played by the next sweep.
	c.pass(job.Lease, true)
	var r chat.Request
	switch roll := c.IntN(100); {
	case roll < 5:
		return c.letTimePass()
	case roll < 33:
		r = c.legalMove()
	case roll < 60:
		r = c.press()
	case roll < 75:
		r = c.dealing()
	case roll < 81:
		r = c.typed(anyOf(c, commands()).Name)
	default:
		r = c.typed(anyOf(c, crowdLines))
	}
	c.events++
	r.Event, r.Locale = fmt.Sprint(c.events), anyOf(c, []string{"zh-CN", "zh-TW", "en-US"})
	r.IsAdmin = func(context.Context) (bool, error) { return r.From == crowdAdmin, nil }
	if !c.handle(r) {
		c.t.Error("the request was not answered")
	}
	c.audit.step(&r)
	if shown := len(c.shown); c.IntN(20) == 0 && (c.handle(r) || len(c.shown) > shown) {
		c.t.Error("the request was answered twice")
	}
	return fmt.Sprintf("member %s in %v: /%s %s %s", r.From.ID, r.Place, r.Command, r.Text, r.Payload)
}

func (c *crowd) placeFor(who chat.User) chat.Place {
	return anyOf(c, append([]chat.Place{{Channel: "with " + who.ID}, crowdPlaces[0], crowdPlaces[0]}, crowdPlaces...))
}

func (c *crowd) typed(line string) chat.Request {
	r := chat.Request{From: anyOf(c, crowdMembers)}
	r.Place = c.placeFor(r.From)
	r.Command, r.Text, _ = strings.Cut(strings.ReplaceAll(line, "#N", fmt.Sprint("#", c.IntN(len(c.audit.games)+2))), " ")
	if named := anyOf(c, crowdMembers); c.IntN(2) == 0 {
		if r.Mentioned = &named; named.Handle != "" && c.IntN(3) == 0 {
			r.Mentioned = &chat.User{Handle: named.Handle}
		}
	}
	return r
}

// legalMove has whoever is to move in a game do so, and mate if they can.
func (c *crowd) legalMove() chat.Request {
	games := slices.DeleteFunc(slices.Clone(c.audit.games), func(g *play.Game) bool { return g == nil || g.State != game.Playing || g.BotToMove() || g.Voted() })
	if len(games) == 0 {
		return c.typed("play")
	}
	g := anyOf(c, games)
	position := g.Course.Position()
	move := anyOf(c, position.LegalMoves())
	for _, candidate := range position.LegalMoves() {
		if after, _ := position.Play(candidate); len(after.LegalMoves()) == 0 {
			move = candidate
		}
	}
	r := c.typed("move " + anyOf(c, []string{"", "", fmt.Sprint("#", g.ID, " ")}) + position.Name(move, anyOf(c, []engine.Notation{engine.Chinese, engine.ICCS})))
	r.From, r.Mentioned = c.userOf(g.MemberIDs()[g.Turn()]), nil
	r.Place = c.placeFor(r.From)
	return r
}

// dealing makes or answers an offer or a challenge, as one of those whom it concerns.
func (c *crowd) dealing() chat.Request {
	games := slices.DeleteFunc(slices.Clone(c.audit.games), func(g *play.Game) bool { return g == nil || g.Ended() || !g.BetweenMembers() })
	if len(games) == 0 {
		return c.typed("challenge rated")
	}
	g := anyOf(c, games)
	side, wait := g.Awaited()
	names := []string{"accept", "accept", "accept", "decline"}
	if wait != game.ForAcceptance && wait != game.ForAnswer {
		side, names = engine.Side(c.IntN(2)), []string{"draw", "undo", "undo", "board", "board", "resign"}
	}
	r := c.typed(fmt.Sprint(anyOf(c, names), " #", g.ID))
	if g.MemberIDs()[side] != 0 {
		r.From = c.userOf(g.MemberIDs()[side])
		r.Place = c.placeFor(r.From)
	}
	return r
}

func (c *crowd) userOf(memberID int64) chat.User {
	var member store.Member
	c.audit.read(func(tx *store.Tx) (err error) {
		member, err = tx.Member(memberID)
		return err
	})
	return crowdMembers[slices.IndexFunc(crowdMembers, func(u chat.User) bool { return u.ID == member.OutsideID })]
}

// press takes any button of a message as it once was, most often a recent one.
func (c *crowd) press() chat.Request {
	offering := slices.DeleteFunc(slices.Clone(c.shown), func(m showing) bool { return len(buttonsOf(m.Message)) == 0 })
	if len(offering) == 0 {
		return c.typed("settings")
	}
	on := anyOf(c, offering[max(0, len(offering)-anyOf(c, []int{1, 1, 2, 5, 200})):])
	buttons := buttonsOf(on.Message)
	if len(on.Buttons) > 0 && c.IntN(2) == 0 {
		buttons = on.Buttons[0]
	}
	r := chat.Request{From: anyOf(c, crowdMembers), Place: on.at, Message: on.id, MessagePrivate: on.onlyFor != "", Payload: anyOf(c, buttons).Payload}
	for _, member := range crowdMembers {
		pinged := on.Ping != nil && on.Ping.User.ID == member.ID && c.IntN(4) > 0
		if pinged || on.onlyFor == member.ID || on.at.Channel == "with "+member.ID {
			r.From = member
		}
	}
	return r
}

func (c *crowd) letTimePass() string {
	d := anyOf(c, []time.Duration{8 * time.Minute, 50 * time.Minute, 50 * time.Minute, 30 * time.Hour})
	// One time in five, the bot was down.
	c.pass(d, c.IntN(5) > 0)
	return fmt.Sprint(d, " passed")
}

// pass lets time go by, and then does all that has come due.
func (c *crowd) pass(d time.Duration, online bool) {
	c.now = c.now.Add(d)
	err := c.app.DB.Write(c.t.Context(), func(tx *store.Tx) error {
		beat, err := uptime.Last(tx, c.Name())
		if online {
			beat.Platform, beat.SeenAt = c.Name(), c.now
			err = errors.Join(err, beat.Save(tx))
		}
		return errors.Join(err, uptime.Beat(tx, c.Name(), c.now))
	})
	if err != nil {
		c.t.Error(err)
	}
	c.app.Jobs.Sweep(c.t.Context(), c.Name())
	c.app.Jobs.Tasks.Wait(c.t.Context())
	c.audit.step(nil)
}
