package app_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"xiangqibot/bot/internal/app"
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

func init() {
	text.Register(`
[name-count]
zh-Hans = "计数"
zh-Hant = "計數"
en = "count"
[command-count]
zh-Hans = "计数"
zh-Hant = "計數"
en = "Count presses for an hour"
[counted]
zh-Hans = "{{.Count}}次"
zh-Hant = "{{.Count}}次"
en = "Pressed {{.Count}} times."
`)
}

// counter is a feature from outside the core. Its card counts presses, until its job closes it.
func counter(services *command.Services) command.Feature {
	const kind = "counter"
	card := func(id int64) outbox.Card { return outbox.Card{Kind: kind, SubjectID: id} }
	open := func(r *command.Request) (command.Answer, error) {
		id, err := store.Value[int64](r.Tx, "INSERT INTO counters VALUES ($1, 0, TRUE) RETURNING id", r.Channel.ID)
		return command.Show(card(id)), errors.Join(err, card(id).Open(r.Change, r.Channel.ID), r.Change.At(kind, id, r.Now.Add(time.Hour)))
	}
	press := func(r *command.Request) (command.Answer, error) {
		err := r.Tx.Exec("UPDATE counters SET presses = presses + 1 WHERE id = $1 AND open", r.Press.Subject().ID)
		return command.Show(card(r.Press.Subject().ID)), errors.Join(err, card(r.Press.Subject().ID).Refresh(r.Change))
	}
	content := func(tx *store.Tx, id int64, _ time.Time) (outbox.Content, error) {
		var (
			presses int
			isOpen  bool
		)
		err := tx.Row([]any{&presses, &isOpen}, "SELECT presses, open FROM counters WHERE id = $1", id)
		return outbox.Content{Draft: func(bool) (draft view.Draft) {
			if draft.Text = text.For("en").Say("counted", "Count", presses); isOpen {
				draft.Buttons = [][]chat.Button{{button.Plain("count").New("+1", button.Subject{ID: id})}}
			}
			return draft
		}}, err
	}
	closeIt := func(ctx context.Context, run job.Run) error {
		return services.Jobs.Write(ctx, run.Platform, func(c *job.Change) error {
			err := c.Tx.Exec("UPDATE counters SET open = FALSE WHERE id = $1", run.SubjectID)
			return errors.Join(err, card(run.SubjectID).Refresh(c), job.Unschedule(c.Tx, kind, run.SubjectID))
		})
	}
	return command.Feature{
		Commands: []command.Command{{Name: "count", Action: command.Writes(open)}},
		Buttons:  map[button.Any]command.Action{button.Plain("count"): command.Writes(press)},
		Cards:    map[string]outbox.Source{kind: content},
		Jobs:     map[string]job.Func{kind: closeIt},
	}
}

func TestAFeatureFromOutsideTheCoreSurvivesARestart(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Write(func(tx *store.Tx) error {
			return tx.Exec("CREATE TABLE counters (id BIGINT PRIMARY KEY, presses INTEGER NOT NULL, open BOOLEAN NOT NULL)")
		})
		w.Alice.PressesOn(w.Alice.Types("/help"), "more").Says("/count")
		card := w.Alice.Types("/count").Says("Pressed 0 times")
		w.Bob.Presses("+1").Says("Pressed 1 times")
		w.Restart(time.Minute)
		w.Carol.Presses("+1").Says("Pressed 2 times")

		w.Restart(time.Hour)
		w.Await(func(m fake.Message) bool {
			return m.ID == card.ID && m.Text == "Pressed 2 times." && len(m.Buttons) == 0
		})
	}, func(o *app.Options) { o.More = append(o.More, counter) })
}
