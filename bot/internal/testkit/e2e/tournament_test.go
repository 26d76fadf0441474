//go:build linux

package e2e

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/store"
)

// seasonPlayers is odd, so that there are byes.
const seasonPlayers = 5

var (
	seasonTitle = regexp.MustCompile(`^🏆 (Cup\d+)`)
	seasonGame  = regexp.MustCompile(`^#(\d+) 🔴(\w+) vs ⚫(\w+) · (Cup\d+)`)
	calledGame  = regexp.MustCompile(`^#(\d+)\W+(\w+)\W+(\w+)$`)
	seasonWin   = regexp.MustCompile(`(\w+) wins`)
	finalRow    = regexp.MustCompile(`(?m)^\d+\\?\. (\w+)\D* · (\d+) · `)
)

// A season is a room where one rated tournament follows another, leagues and
// Swiss events in turn. Its members know only what they are shown, and repeat
// whatever seems to have had no effect.
type season struct {
	service *fake.Service
	room    fake.Room

	cups   []*cup
	opened int
	// actedAt is zero while the members have been shown something that they have not acted on.
	actedAt time.Time
}

// A cup is what members were told of one tournament.
type cup struct {
	name  string
	card  fake.Message
	games []*cupGame
	// final is the last final table, and pgn is set once the file has come.
	final string
	pgn   bool
}

type cupGame struct {
	id      int64
	players [2]string
	plies   int
	winner  string
}

func newSeason(service *fake.Service) group {
	return &season{service: service, room: fake.Room{Server: "season"}}
}

func (s *season) where() fake.Room { return s.room }

func (s *season) cup(name string) *cup {
	i := slices.IndexFunc(s.cups, func(c *cup) bool { return c.name == name })
	if i < 0 {
		i, s.cups = len(s.cups), append(s.cups, &cup{name: name})
	}
	return s.cups[i]
}

func (c *cup) game(number, red, black string) *cupGame {
	id, _ := strconv.ParseInt(number, 10, 64)
	i := slices.IndexFunc(c.games, func(g *cupGame) bool { return g.id == id })
	if i < 0 {
		i, c.games = len(c.games), append(c.games, &cupGame{id: id, players: [2]string{red, black}, plies: -1})
	}
	return c.games[i]
}

func (s *season) read(m fake.Message) error {
	if title := seasonTitle.FindStringSubmatch(m.Text); title != nil && !m.Deleted {
		c := s.cup(title[1])
		if c.pgn = c.pgn || m.File != nil; len(m.Buttons) > 0 {
			c.card, s.actedAt = m, time.Time{}
		}
		if strings.Contains(m.Text, "Final standings") {
			c.final = m.Text
		}
		// A league's games have no cards at first. Each player is told of those in which they have Red.
		for _, b := range m.Buttons {
			if called := calledGame.FindStringSubmatch(b.Label); called != nil && strings.Contains(m.Text, "Red against") {
				g := c.game(called[1], called[2], called[3])
				g.plies = max(g.plies, 0)
			}
		}
	}
	heading := seasonGame.FindStringSubmatch(m.Text)
	if heading == nil {
		return nil
	}
	g := s.cup(heading[4]).game(heading[1], heading[2], heading[3])
	was := *g
	g.plies = max(g.plies, 0)
	if moved := cardMove.FindStringSubmatch(m.Text); moved != nil {
		g.plies = max(g.plies, 1+slices.Index(g.players[:], moved[1]))
	}
	if won := seasonWin.FindStringSubmatch(m.Text); won != nil {
		g.winner = won[1]
	}
	if *g != was {
		s.actedAt = time.Time{}
	}
	if was.winner != "" && was.winner != g.winner {
		return fmt.Errorf("game %d was shown as won by %s, and now by %s", g.id, was.winner, g.winner)
	}
	return nil
}

func (s *season) act(random *rand.Rand) {
	if time.Since(s.actedAt) < impatience {
		return
	}
	// With no news, either a command or its card was lost.
	askAgain := !s.actedAt.IsZero() && random.IntN(2) == 0
	s.actedAt = time.Now()
	admin := fake.Member{Name: "admin", Admin: true}
	i := slices.IndexFunc(s.cups, func(c *cup) bool { return c.final == "" })
	if askAgain && (i < 0 || !slices.ContainsFunc(s.cups[i].games, func(g *cupGame) bool { return g.winner == "" })) {
		var named []fake.Arg
		if i >= 0 {
			named = append(named, fake.Option("name", s.cups[i].name))
			s.service.Command(fake.Member{Name: fmt.Sprint("player", random.IntN(seasonPlayers))}, s.room, "board")
		}
		s.service.Command(admin, s.room, "tournament", named...)
		return
	}
	if i < 0 {
		s.opened++
		s.service.Command(admin, s.room, "tournament", fake.Option("format", []string{"swiss", "round-robin"}[len(s.cups)%2]),
			fake.Option("rated", "true"), fake.Option("name", fmt.Sprintf("Cup%05d", s.opened)))
		return
	}
	c := s.cups[i]
	if len(c.games) == 0 && fake.HasButton("Join")(c.card) {
		for number := range seasonPlayers {
			if name := fmt.Sprint("player", number); !strings.Contains(c.card.Text, name) {
				s.service.PressOn(fake.Member{Name: name}, c.card, "Join")
			}
		}
		if strings.Contains(c.card.Text, fmt.Sprintf("Players: %d of", seasonPlayers)) {
			s.service.PressOn(admin, c.card, "Start")
		}
	}
	for _, g := range c.games {
		number := fake.Option("game", fmt.Sprint("#", g.id))
		switch {
		case g.winner != "":
		case askAgain:
			s.service.Command(fake.Member{Name: g.players[0]}, s.room, "board", number)
		case g.plies < 2:
			s.service.Command(fake.Member{Name: g.players[g.plies]}, s.room, "move", fake.Option("move", []string{"h2e2", "h9g7"}[g.plies]), number)
		default:
			s.service.Command(fake.Member{Name: g.players[random.IntN(2)]}, s.room, "resign", number)
		}
	}
}

func (s *season) audit(tx *store.Tx) (games int, summary string, faults error) {
	stored, err := store.Value[int](tx, "SELECT COUNT(*) FROM tournaments t JOIN servers s ON s.id = server_id WHERE platform = $1", s.service.Name)
	if faults = err; stored != len(s.cups) {
		faults = errors.Join(err, fmt.Errorf("%d tournaments are stored, and members were shown %d", stored, len(s.cups)))
	}
	finished := 0
	for _, c := range s.cups {
		if err := c.audit(tx, s.service.Name); err != nil {
			faults = errors.Join(faults, fmt.Errorf("%s on %s: %w", c.name, s.service.Name, err))
		}
		if games += len(c.games); c.final != "" {
			finished++
		}
	}
	if finished == 0 && *soakKills >= 100 {
		faults = errors.Join(faults, fmt.Errorf("a long soak finished no tournament on %s", s.service.Name))
	}
	return games, fmt.Sprintf("%d tournaments finished, with %d games", finished, games), faults
}

// A storedPairing names its players. In a bye, black is empty.
type storedPairing struct {
	red, black, result string
	gameID             int64
}

// audit holds each game that members were shown against one pairing, and the final table against their own count.
func (c *cup) audit(tx *store.Tx, platform string) error {
	var (
		id            int64
		state         string
		round, rounds int
	)
	err := tx.Row([]any{&id, &state, &round, &rounds},
		"SELECT t.id, state, round, rounds FROM tournaments t JOIN servers s ON s.id = server_id WHERE platform = $1 AND name = $2", platform, c.name)
	if err != nil {
		return err
	}
	const nameOf = `COALESCE((SELECT name FROM tournament_players JOIN members m ON m.id = member_id WHERE tournament_id = $1 AND number = %s), '')`
	pairings, err := store.Rows(tx, func(p *storedPairing) []any { return []any{&p.red, &p.black, &p.result, &p.gameID} },
		fmt.Sprintf("SELECT "+nameOf+", "+nameOf+", result, COALESCE(game_id, 0) FROM tournament_pairings WHERE tournament_id = $1", "red", "black"), id)
	if err != nil {
		return err
	}
	points, met, playing := map[string]int{}, map[[2]string]bool{}, false
	for _, p := range pairings {
		pair := [2]string{min(p.red, p.black), max(p.red, p.black)}
		if met[pair] {
			return fmt.Errorf("%q are paired twice", pair)
		}
		met[pair], playing = true, playing || p.result == ""
		winner, err := c.winnerOf(tx, p)
		if points[winner] += 2; err != nil {
			return err
		}
	}
	switch over := state == "finished"; {
	case len(pairings) != round*(seasonPlayers+1)/2 || len(c.games) != len(pairings)-round:
		return fmt.Errorf("%d rounds have %d pairings, and members were shown %d games", round, len(pairings), len(c.games))
	case playing != (state == "running") || over && round != rounds:
		return fmt.Errorf("it is %s in round %d of %d, with these pairings: %v", state, round, rounds, pairings)
	case over != c.pgn || over != (len(finalRow.FindAllString(c.final, -1)) == seasonPlayers):
		return fmt.Errorf("it is %s, and members were shown the final table %q (PGN: %v)", state, c.final, c.pgn)
	}
	for _, row := range finalRow.FindAllStringSubmatch(c.final, -1) {
		if row[2] != strconv.Itoa(points[row[1]]) {
			return fmt.Errorf("the final table gives %s %s points, and their games %d", row[1], row[2], points[row[1]])
		}
	}
	return nil
}

// winnerOf returns whom members know to have won a pairing, if what is stored agrees.
func (c *cup) winnerOf(tx *store.Tx, p storedPairing) (string, error) {
	if p.black == "" {
		return p.red, nil
	}
	i := slices.IndexFunc(c.games, func(g *cupGame) bool { return g.id == p.gameID && g.players == [2]string{p.red, p.black} })
	if i < 0 {
		return "", fmt.Errorf("members were never shown %+v", p)
	}
	g, err := play.Load(tx, p.gameID)
	if err != nil {
		return "", err
	}
	changes, err := play.RatingChanges(tx, g.ID)
	told := c.games[i]
	result := map[string]string{p.red: game.RedWins, p.black: game.BlackWins}[told.winner]
	if p.result != result || strings.Trim(g.Result, game.NoResult) != result || len(g.Moves) != told.plies || (len(changes) == 2) != g.Ended() {
		err = fmt.Errorf("members were shown %+v; stored are %+v, and a game of %d plies, %s, that changed %d ratings", *told, p, len(g.Moves), g.Result, len(changes))
	}
	return told.winner, err
}
