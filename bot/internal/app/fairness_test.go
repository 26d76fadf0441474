package app_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// withCommand adds a feature that knows nothing of any limit.
func withCommand(step command.Step) func(*app.Options) {
	return func(o *app.Options) {
		o.More = append(o.More, func(*command.Services) command.Feature {
			return command.Feature{Commands: []command.Command{{Name: "count", Action: command.Reads(step)}}}
		})
	}
}

func TestARequestIsChargedForItsWorkThoughItIsRefused(t *testing.T) {
	for _, where := range []string{"reader", "writer"} {
		t.Run(where, func(t *testing.T) {
			var used atomic.Int64
			var work command.Step = func(*command.Request) (command.Answer, error) {
				used.Add(int64(600 * time.Millisecond))
				return command.Answer{}, text.Refuse("no-game")
			}
			if where == "writer" {
				work = work.Writing()
			}
			w := world.New(t, "discord", withCommand(work), func(o *app.Options) {
				o.Limits.RequestsPerMinute, o.Limits.ThreadTime = 240, func() time.Duration { return time.Duration(used.Load()) }
			})
			w.Alice.Types("/count").Refuses("no game")
			w.Alice.Types("/count").Refuses("no game")
			w.Alice.Types("/count").Refuses("Try again in 3 seconds")
			w.Bob.Types("/play").HasPicture()
			w.Pass(3 * time.Second)
			w.Alice.Types("/play").HasPicture()
		})
	}
}

func TestOneMemberHoldsOneReader(t *testing.T) {
	var inside, most atomic.Int32
	entered, leave := make(chan struct{}, 20), make(chan struct{})
	w := world.New(t, "discord", withCommand(func(r *command.Request) (command.Answer, error) {
		most.Store(max(most.Load(), inside.Add(1)))
		defer inside.Add(-1)
		entered <- struct{}{}
		<-leave
		return command.Say(r.Note("counted", "Count", 1)), nil
	}))
	var asked []*fake.Action
	for i := range cap(entered) {
		asked = append(asked, w.Alice.In(fake.Room{Server: "club", Channel: fmt.Sprint(i)}).Send("/count"))
	}
	<-entered
	w.Bob.Types("/play").HasPicture()
	w.Bob.Moves("h2e2").HasPicture()
	close(leave)
	for i, action := range asked {
		action.Await(fake.In(fake.Room{Server: "club", Channel: fmt.Sprint(i)}), fake.HasText("Pressed"))
	}
	if most.Load() != 1 {
		t.Errorf("%d of one member's steps ran at once", most.Load())
	}
}

func TestAStoredRecordCannotBeParsedInAWrite(t *testing.T) {
	w := world.New(t, "discord")
	parse := func(tx *store.Tx) error {
		_, err := coach.Parse(tx, "1. h2e2 *")
		return err
	}
	if err := w.DB.Write(t.Context(), parse); err == nil {
		t.Error("a write parsed a record")
	}
	// Were each to keep its reader, the fifth would wait for ever.
	var nested func(depth int) error
	nested = func(depth int) error {
		return w.DB.Read(t.Context(), func(tx *store.Tx) error {
			_, err := tx.FindServer(w.Name, w.Place(world.Club).Server)
			if err = errors.Join(err, parse(tx)); err != nil || depth == 10 {
				return err
			}
			return nested(depth + 1)
		})
	}
	if err := nested(0); err != nil {
		t.Error(err)
	}
}

// A feature that reads a record of its own must do so in slow work, or release its reader first.
func TestRecordsAreParsedInFewPlaces(t *testing.T) {
	files, err := exec.Command("go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}} {{end}}`, "xiangqibot/bot/internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	known := []string{"coach/parse.go", "feature/library/catalog/load.go", "feature/records/read.go"}
	for file := range strings.FieldsSeq(string(files)) {
		source, err := os.ReadFile(file)
		_, name, _ := strings.Cut(file, "bot/internal/")
		if err != nil || strings.Contains(string(source), "record.NewReader(") && !slices.Contains(known, name) {
			t.Errorf("%s parses a record itself, where coach.Parse would do so outside the transaction (%v)", name, err)
		}
	}
}

func TestABlockedMemberCanOnlyBeForgotten(t *testing.T) {
	var blocked []string
	w := world.New(t, "discord", func(o *app.Options) { o.Limits.BlockedMembers = blocked })
	card := w.Alice.Types("/play")
	blocked = []string{w.User(w.Alice.Member).ID}
	w.Restart(0)
	w.Alice.Moves("h2e2").Refuses("blocked")
	w.Alice.PressesOn(card, "Resign").Refuses("blocked")
	w.Alice.InPrivate().Types("/play").Withholds("Resign")
	if choices := w.Suggest(w.Alice.Member, world.Club, "move", fake.Option("move", "")); len(choices) > 0 {
		t.Errorf("a blocked member is offered %v", choices)
	}
	w.Bob.Types("/play").HasPicture()
	w.Alice.PressesOn(w.Alice.Types("/forget"), "orget")
	w.Bob.Types("/board game=1").Omits("alice")
}

func TestPrivateChatsAreForMembersOfAllowedServers(t *testing.T) {
	for _, platform := range []string{"discord", "telegram"} {
		t.Run(platform, func(t *testing.T) {
			var allowed []string
			w := world.New(t, platform, func(o *app.Options) { o.Limits.AllowedServers = allowed })
			w.Bob.In(fake.Room{Server: "park"}).Types("/help")
			allowed = []string{w.Place(world.Club).Server}
			w.Restart(0)
			for _, stranger := range []world.Person{w.Alice, w.Bob} {
				stranger.InPrivate().Types("/play").Says("/help").Withholds("炮")
			}
			w.Read(func(tx *store.Tx) error {
				if _, err := tx.FindMember(w.Name, w.User(w.Alice.Member).ID); !errors.Is(err, store.ErrNotFound) {
					t.Errorf("a stranger was stored: %v", err)
				}
				return nil
			})
			w.Alice.Types("/help")
			w.Alice.InPrivate().Types("/play").HasPicture()
		})
	}
}
