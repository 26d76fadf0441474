//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/testdb"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
)

var (
	rudeOnly     = flag.String("rude.only", "", "a pattern for the commands and buttons that BenchmarkRudeMember tries")
	rudePlatform = flag.String("rude.platform", "discord", "the platform that BenchmarkRudeMember runs on")
)

const (
	// flood is what the rate limit lets one member send at once.
	flood = 110
	// The rude member's first games, by number.
	hugeImport, largeImport, longImport = 1, 2, 3
	movesInFlood                        = 9
)

// An attack is one request that the rude member sends over and over.
type attack struct {
	name string
	send func(i int) *fake.Action
}

// BenchmarkRudeMember has one member flood the bot with each command and each
// button of every feature in turn, on the largest data that the limits allow.
// Each flood meets a fresh bot on the same database, and a stranger's level-1
// moves are timed meanwhile.
func BenchmarkRudeMember(b *testing.B) {
	for b.Loop() {
		s := newSite(b, testdb.SQLite(b), *rudePlatform)
		service := s.services[0]
		s.speakEnglish(service, club)
		attacks := s.prepareAttacks(service)
		saved, err := os.ReadFile(s.config.Database)
		s.must(err)

		var quiet, beside []time.Duration
		var peak float64
		for i, a := range attacks {
			s.must(os.WriteFile(s.config.Database, saved, 0o600))
			p := s.serve()
			quiet = append(quiet, medianMove(service, fmt.Sprint("early", i, "-"), 3))
			service.Together(func() {
				for i := range flood {
					a.send(i)
				}
			})
			beside = append(beside, medianMove(service, fmt.Sprint("late", i, "-"), movesInFlood))
			peak = max(peak, p.megabytes("VmHWM"))
			b.Logf("%-24s %4d ms, %4.0f MB", a.name, beside[i].Milliseconds(), p.megabytes("VmHWM"))
			p.stop()
			service.Drop()
		}
		slices.Sort(quiet)
		slices.Sort(beside)
		b.ReportMetric(float64(len(attacks)), "floods")
		b.ReportMetric(quiet[len(quiet)/2].Seconds()*1000, "quiet-move-ms")
		b.ReportMetric(beside[len(beside)/2].Seconds()*1000, "usual-flood-move-ms")
		b.ReportMetric(beside[len(beside)-1].Seconds()*1000, "worst-flood-move-ms")
		b.ReportMetric(peak, "peak-MB")
	}
	b.ReportMetric(0, "ns/op")
}

// prepareAttacks stores the rude member's data, and returns an attack for each command and button.
func (s *site) prepareAttacks(service *fake.Service) (attacks []attack) {
	limits := s.config.Limits
	s.config.Limits.RequestsPerMinute, s.config.Limits.CoachMinutes = -1, 600
	p := s.serve()
	room := fake.Private(rudeMember)
	ask := func(name string, args ...fake.Arg) *fake.Action {
		return service.Command(rudeMember, room, name, args...)
	}
	large := wideTree(s, 9_900)
	for _, pgn := range []string{wideTree(s, 190_000), large, strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", 500)} {
		ask("import", fake.Attach("file", "game.pgn", []byte(pgn))).Await(fake.HasButton("GIF"))
	}
	var collection strings.Builder
	_, moves, _ := strings.Cut(large, "\n\n")
	for i := range 8 {
		fmt.Fprintf(&collection, "[Red \"rude %d\"]\n\n%s\n", i, moves)
	}
	ask("library", fake.Attach("file", "games.pgn", []byte(collection.String()))).Await(fake.HasText("games.pgn"))
	ask("library", fake.Option("query", "rude")).Await(fake.HasText("rude"))
	last := ask("study", fake.Option("game", fmt.Sprint("#", largeImport))).Await(fake.HasPicture)
	p.stop()
	service.Drop()
	s.config.Limits = limits

	features := app.Features(&command.Services{})
	for _, cmd := range command.CommandsOf(features) {
		if forms := largestArguments(cmd); !cmd.Unlisted {
			attacks = append(attacks, attack{"/" + cmd.Name, func(i int) *fake.Action { return ask(cmd.Name, forms[i%len(forms)]...) }})
		}
	}
	for _, f := range features {
		for _, kind := range slices.SortedFunc(maps.Keys(f.Buttons), func(a, b button.Any) int { return strings.Compare(a.Name(), b.Name()) }) {
			presses := likelyPresses(kind, service.History())
			if len(presses) == 0 {
				s.Fatalf("the button %s needs an argument in likelyPresses", kind.Name())
			}
			attacks = append(attacks, attack{kind.Name(), func(i int) *fake.Action {
				return service.PressButton(rudeMember, last, fake.Button{Payload: presses[i%len(presses)]})
			}})
		}
	}
	return slices.DeleteFunc(attacks, func(a attack) bool { return !regexp.MustCompile(*rudeOnly).MatchString(a.name) })
}

// largestArguments returns a command bare, on each large game, and with each of its texts at its longest.
func largestArguments(cmd command.Command) [][]fake.Arg {
	var needed []fake.Arg
	for _, option := range cmd.Options {
		if option.Essential {
			needed = append(needed, fake.Option(option.Name, "h2e2"))
		}
	}
	forms := [][]fake.Arg{needed}
	for _, option := range cmd.Options {
		switch {
		case option.Name == command.GameOption.Name:
			for _, game := range []int{hugeImport, largeImport, longImport} {
				forms = append(forms, append(slices.Clip(needed), fake.Option(option.Name, fmt.Sprint("#", game))))
			}
		case option.Rest && option.Type == chat.TextOption && !option.Essential:
			forms = append(forms, []fake.Arg{fake.Option(option.Name, strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", 200))}, []fake.Arg{fake.Option(option.Name, "rude")})
		}
	}
	return forms
}

// likelyPresses returns the payloads of a button that have been shown, and made-up ones that it can read for the large data.
func likelyPresses(kind button.Any, shown []fake.Message) (payloads []string) {
	for _, m := range shown {
		for _, b := range m.Buttons {
			if strings.HasPrefix(b.Payload, "1:"+kind.Name()+":") {
				payloads = append(payloads, b.Payload)
			}
		}
	}
	for _, subject := range []int{hugeImport, largeImport, longImport} {
		for _, argument := range []string{"", "0", "game/0", "h2e2", "h2", "red", "0/0", "0/h2", "0/h2e2", "odds/red//0/600/5"} {
			payload := fmt.Sprintf("1:%s:%d:0:%s", kind.Name(), subject, argument)
			if press, _ := button.Parse(payload); kind.Check(press) == nil {
				payloads = append(payloads, payload)
			}
		}
	}
	return payloads
}

// wideTree returns a seeded record of some moves, in lines of up to 40 plies.
func wideTree(t testing.TB, moves int) string {
	random, tree := rand.New(rand.NewPCG(1, 2)), &record.Record{Game: engine.NewGame(engine.Start())}
	for path, position := (record.Path{}), engine.Start(); moves > 0; {
		legal := position.LegalMoves()
		if len(legal) == 0 || len(path) == 40 {
			path, position = nil, engine.Start()
			continue
		}
		parent, move := tree.Node(path), legal[random.IntN(len(legal))]
		before := len(parent.Next())
		path, _ = tree.Add(path, move)
		position, _ = position.Play(move)
		moves -= len(parent.Next()) - before
	}
	var pgn strings.Builder
	if err := record.Write(&pgn, tree, record.PGN); err != nil {
		t.Fatal(err)
	}
	return pgn.String()
}

// The benchmark is seldom run, so a new button could otherwise break it unnoticed.
func TestTheRudeMemberCanPressEveryButton(t *testing.T) {
	for _, f := range app.Features(&command.Services{}) {
		for kind := range f.Buttons {
			if len(likelyPresses(kind, nil)) == 0 {
				t.Errorf("the button %s needs an argument in likelyPresses", kind.Name())
			}
		}
	}
}
