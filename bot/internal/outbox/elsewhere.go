package outbox

import (
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// showElsewhere gives a member who acts from another chat a board of their own.
func (d *delivery) showElsewhere(want Want) {
	ownMessage := want.Place.Private() || want.MessagePrivate
	d.SendNow(want.Asker, Answer{Draft: d.ownBoard(want), Replace: ownMessage && !want.Anew})
	if d.thinking() {
		d.watchers = append(d.watchers, want)
	}
}

func (d *delivery) updateWatchers() {
	if d.thinking() {
		return
	}
	for _, want := range d.watchers {
		message, err := d.finish(d.ownBoard(want))
		if err == nil {
			_, err = d.through(want.replace, message)
		}
		if err != nil {
			d.Log.Debug("a private board was not updated", "game", d.ID, "error", err)
		}
	}
	d.watchers = nil
}

func (d *delivery) ownBoard(want Want) view.Draft {
	draft := d.Draw(d.SeenBy(want.MemberID, want.Style))
	draft.Private = !want.Place.Private()
	if d.channel.Parent == want.Place.Channel {
		draft.Text = text.Lines(want.Style.Say("game-is-in-thread"), draft.Text)
	}
	return draft
}
