//go:build linux

package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/page"
	"xiangqibot/engine"
)

const (
	// impatience is how long members wait for a card before they ask for it.
	impatience  = 250 * time.Millisecond
	longestGame = 40
)

var (
	cardHeading = regexp.MustCompile(`^#(\d+) .* move (\d+)`)
	cardMove    = regexp.MustCompile(`(?m)^(\w+): .*([a-i]\d)→([a-i]\d)`)
	gameNumber  = regexp.MustCompile(`^#(\d+) 🔴`)
)

// A table is a room where Red plays game after game, against Black or the bot.
// The members know only what they are shown.
type table struct {
	service    *fake.Service
	room       fake.Room
	players    [2]fake.Member
	againstBot bool
	// time is that of a game between members.
	time string

	games map[int64]*account
	// open holds the games not known to be over. The first is being played.
	open []*account
	// news is set while the members have been shown something that they have not acted on.
	news    bool
	actedAt time.Time
	card    fake.Message

	// page lacks only a ticket. tickets are each side's latest, which may be for an earlier game.
	page    page.Page
	tickets [2]string
	// touches are the moves on their way through the touch board, and touched counts those that it took.
	touches sync.WaitGroup
	touched atomic.Int64
}

// An account is what members were told of a game, and what they typed in it.
type account struct {
	id          int64
	begun, over bool
	// told holds moves in ICCS by ply. One that no card showed is empty.
	told  []string
	typed [2][]string
	// taken holds the moves that the touch board has shown as played, by ply.
	taken sync.Map
}

func newTable(service *fake.Service, number int, blank page.Page) *table {
	name := strconv.Itoa(number)
	return &table{
		service: service, room: fake.Room{Server: "club" + name}, againstBot: number%2 == 0, games: map[int64]*account{},
		page:    blank,
		time:    []string{"3d", "10+5"}[number/2%2],
		players: [2]fake.Member{{Name: "red" + name}, {Name: "black" + name}},
	}
}

// read takes in a message, and reports one that contradicts an earlier one.
func (t *table) read(m fake.Message) error {
	if ticket := ticketIn(m); ticket != "" {
		t.tickets[max(slices.IndexFunc(t.players[:], func(p fake.Member) bool { return p.Name == m.OnlyFor }), 0)] = ticket
	}
	number := gameNumber.FindStringSubmatch(m.Text)
	if number == nil {
		return nil
	}
	id, _ := strconv.ParseInt(number[1], 10, 64)
	game, known := t.games[id]
	if !known {
		game = &account{id: id}
		t.games[id], t.open = game, append(t.open, game)
	}
	told, begun, wasOver := len(game.told), game.begun, game.over
	defer func() {
		t.news = t.news || !known || len(game.told) > told || game.begun != begun || game.over != wasOver
	}()
	heading := cardHeading.FindStringSubmatch(m.Text)
	if heading == nil {
		game.over = game.over || !strings.Contains(m.Text, "challenge stands for")
		return nil
	}
	if len(m.Buttons) == 0 {
		// A card that has lost its buttons says nothing new.
		return nil
	}
	over := fake.HasButton("Rematch")(m)
	t.card, game.begun, game.over = m, true, game.over || over
	round, _ := strconv.Atoi(heading[2])
	return game.note(cardMove.FindAllStringSubmatch(m.Text, -1), round, over && !strings.Contains(m.Text, "resigned"))
}

func (a *account) note(moves [][]string, round int, over bool) error {
	if len(moves) == 0 {
		return nil
	}
	// The heading counts the round to come, or in a finished game the last one.
	plies := 2*round - 1
	if byRed := strings.HasPrefix(moves[len(moves)-1][1], "red"); !byRed && over {
		plies++
	} else if !byRed {
		plies--
	}
	a.told = append(a.told, make([]string, max(plies-len(a.told), 0))...)
	for i, words := range moves {
		ply, move := plies-len(moves)+i, words[2]+words[3]
		if was := a.told[ply]; was != "" && was != move {
			return fmt.Errorf("game %d: ply %d was shown as %s, and now as %s", a.id, ply, was, move)
		}
		a.told[ply] = move
	}
	return nil
}

// act does the next thing, if there is news or none has come for too long.
func (t *table) act(random *rand.Rand) {
	if !t.news && time.Since(t.actedAt) < impatience {
		return
	}
	// With no news, either a command or its card was lost.
	news, askAgain, red := t.news, !t.news && random.IntN(2) == 0, t.players[engine.Red]
	t.news, t.actedAt = false, time.Now()
	t.open = slices.DeleteFunc(t.open, func(game *account) bool { return game.over })
	switch {
	case len(t.open) == 0 && (askAgain || !news && random.IntN(2) == 0):
		t.service.Command(red, t.room, "board")
	case len(t.open) == 0 && t.againstBot:
		t.service.Command(red, t.room, "play", fake.Option("level", strconv.Itoa(1+random.IntN(6))))
	case len(t.open) == 0:
		t.service.Command(red, t.room, "challenge", fake.Mention("opponent", t.players[engine.Black]), fake.Option("time", t.time))
	case askAgain:
		t.service.Command(red, t.room, "board", t.open[0].option())
	case !t.open[0].begun:
		t.service.Command(t.players[engine.Black], t.room, "accept", t.open[0].option())
	default:
		t.move(t.open[0], random)
	}
}

func (a *account) option() fake.Arg { return fake.Option("game", fmt.Sprint("#", a.id)) }

func (t *table) move(game *account, random *rand.Rand) {
	position, err := positionAfter(game.told)
	moves, side := position.LegalMoves(), position.Turn()
	if err != nil || len(game.told) >= longestGame || len(moves) == 0 {
		t.service.Command(t.players[engine.Red], t.room, "resign", game.option())
		return
	}
	if t.againstBot && side == engine.Black {
		return
	}
	// A name such as 车一进一 is often legal twice running, so a repeated event would show.
	move := moves[random.IntN(len(moves))]
	name := position.Name(move, engine.Chinese)
	game.typed[side] = append(game.typed[side], name)
	switch roll := random.IntN(6); {
	case roll < 2 && t.tickets[side] != "":
		tab, ply := t.page, len(game.told)
		tab.Ticket = t.tickets[side]
		t.touches.Go(func() { t.touch(tab, game, ply, move.String()) })
		return
	case roll < 3 && fake.HasButton("Touch board")(t.card):
		t.service.PressOn(t.players[side], t.card, "Touch board")
	}
	t.service.Command(t.players[side], t.room, "move", fake.Option("move", name), game.option())
}

// touch opens a page and, if that shows the game at a ply, sends a move from it twice.
func (t *table) touch(tab page.Page, game *account, ply int, move string) {
	ctx, leave := context.WithTimeout(context.Background(), stopWithin)
	defer leave()
	_ = tab.Follow(ctx, func(e page.Event) {
		defer leave()
		if b := e.Board; b == nil || !strings.HasPrefix(b.Title, fmt.Sprintf("#%d ", game.id)) || b.Course.Ply != ply || b.Offered(move) == "" {
			return
		}
		for range 2 {
			answer, _ := tab.Press(ctx, e.Board.Offered(move), "")
			if b := answer.Board; b != nil && b.Course.Ply > ply && b.Course.Stops[ply+1].Move == move {
				if _, again := game.taken.Swap(ply, move); !again {
					t.touched.Add(1)
				}
			}
		}
	})
}

func positionAfter(moves []string) (position engine.Position, err error) {
	position = engine.Start()
	for _, iccs := range moves {
		move, err := engine.ParseICCS(iccs)
		if err == nil {
			position, err = position.Play(move)
		}
		if err != nil {
			return engine.Start(), err
		}
	}
	return position, nil
}

// audit holds what members were told and typed against what is stored.
func (a *account) audit(stored *play.Game) error {
	if ended := stored.State == game.Over || stored.State == game.Cancelled; len(a.told) != len(stored.Moves) || a.over != ended {
		return fmt.Errorf("game %d: members were last shown %d plies (over: %v), and %d are stored (%s)",
			a.id, len(a.told), a.over, len(stored.Moves), stored.State)
	}
	for ply, move := range a.taken.Range {
		if ply := ply.(int); ply >= len(stored.Moves) || stored.Moves[ply].Move.String() != move {
			return fmt.Errorf("game %d: the touch board showed %s as played at ply %d, and it is not stored", a.id, move, ply)
		}
	}
	position, unused := engine.Start(), [2][]string{slices.Clone(a.typed[0]), slices.Clone(a.typed[1])}
	for ply, played := range stored.Moves {
		if a.told[ply] != "" && a.told[ply] != played.Move.String() {
			return fmt.Errorf("game %d: ply %d was shown as %s, and is stored as %s", a.id, ply, a.told[ply], played.Move.String())
		}
		move, err := position.ReadMove(played.Move.String())
		if err != nil {
			return fmt.Errorf("game %d: ply %d: %w", a.id, ply, err)
		}
		if side := position.Turn(); stored.MemberIDs()[side] != 0 {
			i := slices.IndexFunc(unused[side], func(name string) bool {
				meant, err := position.ReadMove(name)
				return err == nil && meant == move
			})
			if i < 0 {
				return fmt.Errorf("game %d: ply %d, %s, was played more often than it was typed", a.id, ply, played.Move.String())
			}
			unused[side] = slices.Delete(unused[side], i, i+1)
		}
		if position, err = position.Play(move); err != nil {
			return err
		}
	}
	return nil
}

// auditClock holds a whole-game clock to the moves made. Members here never take a minute over a game.
func auditClock(g *play.Game) error {
	clock := g.Clock
	for side := engine.Red; clock.Whole() && side <= engine.Black; side++ {
		most := clock.Base + clock.Increment*time.Duration((len(g.Moves)+1-int(side))/2)
		if left := clock.Allowance(side); left > most || left < most-time.Minute || g.Reason == game.OutOfTime {
			return fmt.Errorf("game %d: %s has %v of at most %v, after %d plies (%s)", g.ID, side, left, most, len(g.Moves), g.Reason)
		}
	}
	return nil
}
