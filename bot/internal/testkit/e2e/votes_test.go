//go:build linux

package e2e

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/store"
)

const (
	// soakPeriod is shorter than a member may choose, so that rounds close between kills.
	soakPeriod = 500 * time.Millisecond
	votingPace = 5 * tick
)

var (
	hall        = fake.Room{Server: "voters"}
	voteReceipt = regexp.MustCompile(`^✓ Your vote: (?:.*([a-i]\d)→([a-i]\d)|(Resign)|Offer a (draw))`)
)

// An electorate votes in one room. Each member votes once, so a vote that is counted twice shows.
type electorate struct {
	service *fake.Service
	voters  int
	actedAt time.Time
	card    fake.Message
	// receipts holds the choice that each member was told had been counted.
	receipts map[string]string
}

// openVotes starts a game on each platform, and shortens its rounds. A rematch keeps their length.
func (s *soak) openVotes() {
	s.gather(func(service *fake.Service) group { return &electorate{service: service, receipts: map[string]string{}} })
	p, starter := s.serve(), fake.Member{Name: "starter"}
	for _, service := range s.services {
		service.Command(starter, hall, "vote", fake.Option("level", "1")).Await(fake.HasButton("Resign"))
		service.Command(starter, hall, "vote", fake.Option("move", "h2e2")).Await(fake.HasText("Your vote"))
	}
	p.stop()
	s.inDatabase(func(tx *store.Tx) error {
		return errors.Join(tx.Exec("UPDATE votes SET period = $1, closes_at = 1", soakPeriod),
			tx.Exec("UPDATE jobs SET due_at = 1 WHERE kind = 'vote-close'"))
	})
}

func (e *electorate) where() fake.Room { return hall }

func (e *electorate) read(m fake.Message) error {
	if choice, voter := voteReceipt.FindStringSubmatch(m.Text), cmp.Or(m.OnlyFor, m.RepliesTo); choice != nil && voter != "" {
		e.receipts[voter] = strings.ToLower(strings.Join(choice[1:], ""))
	}
	if strings.HasPrefix(m.Text, "🗳") && len(m.Buttons) > 0 && !m.Deleted {
		e.card = m
	}
	return nil
}

func (e *electorate) act(random *rand.Rand) {
	if time.Since(e.actedAt) < votingPace {
		return
	}
	e.voters, e.actedAt = e.voters+1, time.Now()
	voter := fake.Member{Name: fmt.Sprint("voter", e.voters)}
	switch b := e.card.Buttons[random.IntN(len(e.card.Buttons))]; {
	case strings.Contains(b.Payload, "vote-pick"):
		// A name such as 车一进一 is often legal twice running, so a repeated event would show.
		name := b.Label[strings.LastIndex(b.Label, " ")+1:] + []string{"进一", "进一", "进三", "平五", "退一"}[random.IntN(5)]
		e.service.Command(voter, hall, "vote", fake.Option("move", name))
	case b.Label == "Study" || b.Label == "PGN" || strings.Contains(b.Label, "Touch board"):
	case (b.Label == "Resign" || b.Label == "Offer a draw") && random.IntN(3) > 0:
		// These are never illegal, and would otherwise win most rounds.
	default:
		e.service.PressButton(voter, e.card, b)
	}
}

type ballot struct {
	game, round, turn int64
	voter, choice     string
}

// audit holds the receipts against the ballots, and each game's moves against a count of its own.
func (e *electorate) audit(tx *store.Tx) (_ int, summary string, err error) {
	ballots, err := store.Rows(tx, func(b *ballot) []any { return []any{&b.game, &b.round, &b.turn, &b.voter, &b.choice} },
		`SELECT vote_id, round, turn, name, choice FROM vote_ballots JOIN members m ON m.id = member_id
		WHERE platform = $1 ORDER BY vote_id, round, turn`, e.service.Name)
	choices, byRound := map[string]string{}, map[[2]int64][]string{}
	for _, b := range ballots {
		if choices[b.voter] != "" {
			err = errors.Join(err, fmt.Errorf("%s voted once, and is counted twice", b.voter))
		}
		key := [2]int64{b.game, b.round}
		if choices[b.voter], byRound[key] = b.choice, append(byRound[key], b.choice); b.turn != int64(len(byRound[key])) {
			err = errors.Join(err, fmt.Errorf("a ballot is missing before %+v", b))
		}
	}
	for voter, told := range e.receipts {
		if choices[voter] != told {
			err = errors.Join(err, fmt.Errorf("%s was told of a vote for %s, and %q is stored", voter, told, choices[voter]))
		}
	}
	type game struct {
		id, round    int64
		state, moves string
	}
	games, gamesErr := store.Rows(tx, func(g *game) []any { return []any{&g.id, &g.round, &g.state, &g.moves} },
		"SELECT v.id, round, CASE WHEN aside THEN 'aside' ELSE state END, moves FROM votes v JOIN games g ON g.id = game_id WHERE platform = $1", e.service.Name)
	rounds := 0
	for _, g := range games {
		var chosen, played []string
		for round := range g.round {
			if winner := winnerOf(byRound[[2]int64{g.id, round + 1}]); !slices.Contains([]string{"", "draw", "resign"}, winner) {
				chosen = append(chosen, winner)
			}
		}
		for pair := range slices.Chunk(strings.Fields(g.moves), 2) {
			played = append(played, pair[0][:len("h2e2")])
		}
		if rounds += len(played); !slices.Equal(chosen, played) || g.state != "aside" && g.state != "over" {
			err = errors.Join(err, fmt.Errorf("game %d, now %s, voted for %v and played %v", g.id, g.state, chosen, played))
		}
	}
	if len(e.receipts) == 0 || rounds < *soakKills/100 {
		err = errors.Join(err, fmt.Errorf("only %d votes were acknowledged, and %d moves chosen", len(e.receipts), rounds))
	}
	summary = fmt.Sprintf("%d ballots, %d receipts and %d moves by vote in %d games", len(ballots), len(e.receipts), rounds, len(games))
	return len(games), summary, errors.Join(err, gamesErr)
}

// winnerOf returns the commonest of some choices, and of several the first to appear.
func winnerOf(choices []string) (winner string) {
	votes := map[string]int{}
	for _, choice := range choices {
		votes[choice]++
	}
	for _, choice := range choices {
		if votes[choice] > votes[winner] {
			winner = choice
		}
	}
	return winner
}
