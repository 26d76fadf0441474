package command

import (
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/view"
)

// A feature says whom a message is for. This file decides what that comes to for
// one request: who will see the message, and whether it replaces the pressed one.

// A Display is who will see an answer, and where it will appear.
type Display struct {
	Style view.Style
	// Audience is [chat.Everyone] in a private chat, where nothing has to be hidden.
	Audience chat.Audience
	// Alone is set where only the asker will see the answer.
	Alone bool

	memberID int64
	replaces bool
}

// DisplayTo returns how an answer for some audience is shown. It replaces the
// pressed message, unless others see that one and must not see the answer.
// What was hidden stays hidden, and what cannot be hidden here is for everyone.
func (r *Request) DisplayTo(audience chat.Audience) Display {
	d := Display{Style: r.Style, Alone: true, memberID: r.Member.ID, replaces: true}
	switch {
	case r.Place.Private():
	case r.MessagePrivate:
		d.Audience = chat.Asker
	case audience.Hidden() && r.hides():
		d.Audience, d.replaces = audience, false
	default:
		d = Display{Style: r.PublicStyle(), replaces: true}
	}
	return d
}

// Browse is for a press on something that any onlooker may leaf through. They
// get a copy of their own where it is sure to arrive, and elsewhere turn the page for everyone.
func (r *Request) Browse() Display {
	if r.Pressed() && r.Traits.PrivateReplies {
		return r.DisplayTo(chat.Asker)
	}
	return r.DisplayTo(chat.Everyone)
}

// Display is for something to be studied, such as a replay. It opens in a new
// message, and each step through it then replaces that one.
func (r *Request) Display(opens bool) Display {
	if !opens {
		return r.DisplayTo(chat.Everyone)
	}
	d := r.Browse()
	d.replaces = false
	return d
}

// Viewer returns who sees a game. Alone, a player has their own side at the bottom.
func (d Display) Viewer(s *scene.Scene) view.Viewer { return s.SeenBy(d.memberID, d.Style) }

// Show answers with a draft.
func (d Display) Show(draft view.Draft) Answer {
	draft.Audience = d.Audience
	answer := Say(draft)
	answer.Replace = d.replaces
	return answer
}

// Tell answers the asker. It replaces a pressed message that was hidden, and
// leaves one that stands in the chat.
func (r *Request) Tell(draft view.Draft) Answer {
	draft.Audience = chat.Asker
	answer := Say(draft)
	answer.Replace = r.MessagePrivate
	return answer
}

// OnlyForAsker returns the answer as one that nobody else may see. Where the
// platform cannot make sure of that, the asker is told something else instead.
func (a Answer) OnlyForAsker(instead view.Draft) Answer {
	a.Audience, a.Instead = chat.AskerOnly, &instead
	return a
}

// CanHide reports whether a new message, picture and buttons included, can be shown to the asker alone.
func (r *Request) CanHide() bool { return r.Alone() || r.hides() }

func (r *Request) hides() bool { return r.Traits.PrivateReplies || r.Ephemeral || r.OnPage }

// FileAudience is whom a file is for. Every onlooker can press a button, so
// only a file that is asked for by a command goes to the channel.
func (r *Request) FileAudience() chat.Audience {
	if r.Pressed() {
		return chat.Asker
	}
	return chat.Everyone
}

type pressKey struct {
	memberID int64
	payload  string
}

// MayHaveMissedAnswer notes a press whose hidden answer is not sure to arrive,
// and reports whether the asker has made the same one before.
func (r *Request) MayHaveMissedAnswer() (again bool) {
	if r.Ephemeral && r.Pressed() && !r.MessagePrivate {
		again, _ = r.handler.pressed.ContainsOrAdd(pressKey{r.Member.ID, r.Payload}, struct{}{})
	}
	return again
}
