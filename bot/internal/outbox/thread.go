package outbox

import (
	"xiangqibot/bot/internal/chat"
	"xiangqibot/store"
)

// moveToThread gives a game that is just starting a thread, where the server
// asks for that. If the thread cannot be had, the game stays in the channel.
func (d *delivery) moveToThread() (moved bool) {
	threader, able := d.platform().(chat.Threader)
	starting := d.State == store.Playing && len(d.Moves) < 2 && d.Takebacks == 0 && d.stale()
	if !able || !d.Server.Threads || !starting || d.channel.Parent != "" || d.place().Private() {
		return false
	}
	var opened chat.Place
	err := d.persist(func() (err error) {
		opened, err = threader.OpenThread(d.ctx, d.place(), d.Title(d.Channel().Style))
		return err
	})
	thread := store.Channel{ServerID: d.ServerID, OutsideID: opened.Channel, Parent: d.channel.OutsideID}
	if err == nil {
		err = d.DB.Write(d.ctx, func(tx *store.Tx) error {
			if err := tx.Save(&thread); err != nil {
				return err
			}
			return tx.SaveCard(d.ID, store.Card{ChannelID: thread.ID, Revision: d.Card.Revision})
		})
	}
	if err != nil {
		d.Log.Warn("a game stays in its channel, for want of a thread", "game", d.ID, "error", err)
		return false
	}
	d.retireCard()
	d.channel, d.Card.Message = thread, ""
	return true
}
