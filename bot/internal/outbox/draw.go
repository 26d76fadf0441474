package outbox

import "xiangqibot/bot/internal/view"

// inTurn waits for a core, and runs work that draws.
func (o *Outbox) inTurn(work func() error) error {
	select {
	case o.cores <- struct{}{}:
		defer func() { <-o.cores }()
		return work()
	case <-o.ctx.Done():
		return o.ctx.Err()
	}
}

// drawn finishes a draft. One with a picture is drawn [Outbox.inTurn].
func drawn(draft view.Draft) (message, error) {
	finished, err := draft.Finish()
	return message{finished, draft.Shows, draft.Entrance, draft.Excuse}, err
}
