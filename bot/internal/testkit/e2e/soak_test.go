//go:build linux

package e2e

import (
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/store"
)

var (
	soakKills = flag.Int("kills", 6, "how often the soak kills the bot")
	soakSeed  = flag.Uint64("seed", 1, "the seed of the soak's moves and faults")
)

const (
	tablesPerPlatform = 4
	fewestMoves       = 40
	tick              = 10 * time.Millisecond
	// flakiness is the share of API calls that fail.
	flakiness = 0.04
)

// A soak plays games on both platforms while things go wrong.
type soak struct {
	*site
	random *rand.Rand
	tables map[*fake.Service][]*table
	groups map[*fake.Service][]group
	// seen is how much of each service's history the tables have read.
	seen   map[*fake.Service]int
	faults map[string]int
}

// A group is the members of one room, who do something else than play at a table.
type group interface {
	where() fake.Room
	// read takes in a message of the room, and reports one that contradicts an earlier one.
	read(fake.Message) error
	act(*rand.Rand)
	// audit holds what they were shown against what is stored, and counts their rows in the table of games.
	audit(*store.Tx) (games int, summary string, faults error)
}

// gather adds a group on each platform.
func (s *soak) gather(newGroup func(*fake.Service) group) {
	for _, service := range s.services {
		g := newGroup(service)
		s.groups[service] = append(s.groups[service], g)
		s.speakEnglish(service, g.where())
	}
}

func newSoak(t testing.TB) *soak {
	s := &soak{
		site: newSite(t, testdb.New(t), "discord", "telegram"), random: rand.New(rand.NewPCG(*soakSeed, 0)),
		tables: map[*fake.Service][]*table{}, groups: map[*fake.Service][]group{}, seen: map[*fake.Service]int{}, faults: map[string]int{},
	}
	blank := s.openWeb()
	for _, service := range s.services {
		var rooms []fake.Room
		for number := range tablesPerPlatform {
			s.tables[service] = append(s.tables[service], newTable(service, number, blank))
			rooms = append(rooms, s.tables[service][number].room)
		}
		s.speakEnglish(service, rooms...)
	}
	return s
}

func TestSoak(t *testing.T) {
	t.Parallel()
	s := newSoak(t)
	s.gather(newSeason)
	// This first life also registers the commands, without which Discord sends none.
	s.openVotes()
	s.setFlakiness(flakiness)
	// On a slow machine it takes more lives, and long ones, to play enough.
	for kills := 0; (kills < *soakKills || (s.movesTold() < fewestMoves || s.movesTouched() == 0) && kills < 100) && !t.Failed(); kills = s.faults["kill"] {
		s.oneLife()
	}
	games, moves := s.settle(nil)
	if moves < fewestMoves || s.movesTouched() == 0 {
		t.Errorf("only %d moves were played, %d of them on the touch board", moves, s.movesTouched())
	}
	t.Logf("seed %d: %d games and %d moves, %d of them on the touch board, agree after these faults: %v", *soakSeed, games, moves, s.movesTouched(), s.faults)
}

func (s *soak) movesTold() (moves int) {
	for _, service := range s.services {
		for _, table := range s.tables[service] {
			for _, account := range table.games {
				moves += len(account.told)
			}
		}
	}
	return moves
}

// movesTouched waits for the moves that are on their way through the touch board, and counts all that it took.
func (s *soak) movesTouched() (moves int64) {
	for _, tables := range s.tables {
		for _, table := range tables {
			table.touches.Wait()
			moves += table.touched.Load()
		}
	}
	return moves
}

func (s *soak) setFlakiness(rate float64) {
	for _, service := range s.services {
		service.Flaky(s.random.Uint64(), rate)
	}
}

// oneLife starts the bot and ends it at a random instant: mostly in the thick of
// play, but also as it starts, and after the sweep has had time to run.
func (s *soak) oneLife() {
	for _, service := range s.services {
		service.Heal()
		service.Configure(func(settings *fake.Settings) { settings.IdentifiesLeft = 1000 })
	}
	p, span, connected := s.start("serve"), 600*time.Millisecond, false
	switch roll := s.random.IntN(12); {
	case roll == 0:
		span = 100 * time.Millisecond
	case roll == 1 || s.faults["kill"] >= *soakKills:
		span = 3 * time.Second
		fallthrough
	default:
		for began := time.Now(); !connected && time.Since(began) < stopWithin; time.Sleep(tick) {
			connected = slices.ContainsFunc(s.services, (*fake.Service).Ready)
		}
	}
	s.play(p, time.Duration(s.random.Int64N(int64(span))), connected)
	if connected && s.random.IntN(12) == 0 {
		s.faults["SIGTERM"]++
		p.stop()
	} else {
		s.faults["kill"]++
		p.kill()
	}
	s.checkLog(p)
}

func (s *soak) play(p *process, span time.Duration, withDisk bool) {
	for end := time.Now().Add(span); time.Now().Before(end); time.Sleep(min(tick, time.Until(end))) {
		for _, service := range s.services {
			s.readNews(service)
			deliver := service.Together
			if s.random.IntN(4) == 0 {
				deliver = service.Reorder
			}
			deliver(func() {
				for _, table := range s.tables[service] {
					table.act(s.random)
				}
				for _, g := range s.groups[service] {
					g.act(s.random)
				}
			})
			s.disturb(service)
		}
		if roll := s.random.IntN(100); withDisk && roll < 10 && !store.IsPostgres(s.config.Database) {
			if p.fillDisk(roll == 0); roll == 0 {
				s.faults["full disk"]++
			}
		}
	}
}

func (s *soak) readNews(service *fake.Service) {
	history := service.History()
	for _, message := range history[s.seen[service]:] {
		for _, table := range s.tables[service] {
			if table.room == message.Room {
				s.must(table.read(message))
			}
		}
		for _, g := range s.groups[service] {
			if g.where() == message.Room {
				s.must(g.read(message))
			}
		}
	}
	s.seen[service] = len(history)
}

func (s *soak) disturb(service *fake.Service) {
	card := s.tables[service][s.random.IntN(tablesPerPlatform)].card
	for _, fault := range []struct {
		name  string
		oneIn int
		do    func()
	}{
		{"repeated event", 8, service.Duplicate},
		{"expired tokens", 100, service.ExpireTokens},
		{"deleted card", 50, func() { service.Delete(card) }},
		{"dropped link", 300, service.Drop},
		{"stalled link", 600, service.Stall},
		{"refused link", 600, service.Refuse},
	} {
		if s.random.IntN(fault.oneIn) == 0 {
			s.faults[fault.name]++
			fault.do()
		}
	}
}

// checkLog allows no error but those of a full disk.
func (s *soak) checkLog(p *process) {
	for line := range strings.Lines(p.output()) {
		if strings.Contains(line, "panic") || strings.Contains(line, "level=ERROR") && !strings.Contains(line, store.ErrUnwritable.Error()) {
			s.Errorf("the bot logged: %s", line)
		}
	}
}

// settle ends the faults and leaves the bot to catch up unasked. Then it holds
// every game against its account. It starts the bot if p is nil.
func (s *soak) settle(p *process) (games, moves int) {
	s.setFlakiness(0)
	for _, service := range s.services {
		service.Heal()
	}
	if p == nil {
		p = s.serve()
	}
	p.fillDisk(false)
	s.movesTouched()
	// A card that has failed for long is retried at long intervals.
	for end := time.Now().Add(3 * time.Minute); s.owed() && time.Now().Before(end); {
		time.Sleep(20 * tick)
	}
	p.stop()
	s.checkLog(p)
	report, err := store.Inspect(s.Context(), s.config.Database)
	s.must(err)

	accounts := map[int64]*account{}
	for _, service := range s.services {
		s.readNews(service)
		for _, table := range s.tables[service] {
			for id, account := range table.games {
				accounts[id] = account
			}
		}
	}
	if shown := len(accounts) + s.auditGroups(); int(report.Games) != shown {
		s.Errorf("%d games are stored, and members were shown %d", report.Games, shown)
	}
	s.inDatabase(func(tx *store.Tx) (faults error) {
		for id, account := range accounts {
			g, err := play.Load(tx, id)
			if err != nil {
				return err
			}
			moves, faults = moves+len(g.Moves), errors.Join(faults, account.audit(g), auditClock(g))
		}
		return faults
	})
	return len(accounts), moves
}

func (s *soak) auditGroups() (games int) {
	s.inDatabase(func(tx *store.Tx) (faults error) {
		for _, service := range s.services {
			for _, g := range s.groups[service] {
				played, summary, err := g.audit(tx)
				games, faults = games+played, errors.Join(faults, err)
				s.Logf("%s: %s", service.Name, summary)
			}
		}
		return faults
	})
	return games
}

// owed reports whether the bot has an event to take, a card to send or a move to make.
func (s *soak) owed() (owed bool) {
	s.inDatabase(func(tx *store.Tx) error {
		for _, service := range s.services {
			jobs, err := job.Due(tx, service.Name, time.Now().Add(time.Hour), 1000)
			if err != nil {
				return err
			}
			owed = owed || slices.ContainsFunc(jobs, func(j job.Job) bool { return j.Kind != play.ClockJob }) || service.Unconfirmed() > 0
		}
		return nil
	})
	return owed
}
