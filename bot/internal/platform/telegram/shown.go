package telegram

import (
	"fmt"
	"hash/maphash"
	"strconv"

	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

var digestSeed = maphash.MakeSeed()

// A messageKey names a message. Its id is 0 if there is none.
type messageKey struct {
	chat string
	id   int
	// receiver is set for an ephemeral message, whose id is of another series.
	receiver int64
}

// keyOf reads an id that the bot has kept. For an ephemeral message's id, the key names no message.
func keyOf(at chat.Place, id chat.MessageID) messageKey {
	return messageKey{chat: at.Channel, id: int(wireID(string(id)))}
}

// keyOfSeen names one of the bot's messages as it comes from a member who sees it.
func keyOfSeen(m *models.Message, member int64) messageKey {
	if m.EphemeralMessageID != 0 {
		return messageKey{formatID(m.Chat.ID), m.EphemeralMessageID, member}
	}
	return messageKey{chat: formatID(m.Chat.ID), id: m.ID}
}

func (k messageKey) ephemeral() bool { return k.receiver != 0 }

func (k messageKey) messageID() chat.MessageID {
	switch {
	case k.id == 0:
		return ""
	case k.ephemeral():
		return chat.MessageID(fmt.Sprintf("e%d:%d", k.id, k.receiver))
	}
	return chat.MessageID(strconv.Itoa(k.id))
}

// A summary is enough of a message to choose the edit that fits it, and to
// spend none of a group's budget on an edit that changes nothing.
type summary struct {
	media, buttons bool
	// digest stands for a text message's words and buttons. It is 0 if unknown.
	digest uint64
}

func summaryOf(m chat.Message) summary {
	buttons := keyboard(m)
	s := summary{media: m.Picture != nil || m.File != nil, buttons: buttons != nil}
	if !s.media {
		s.digest = maphash.String(digestSeed, fmt.Sprint(html(m, maxText), buttons))
	}
	return s
}

// noteSent remembers a new message. A member can press it, and have it edited, before
// Telegram's answer to the send has come. What it holds is then unknown.
func (p *Platform) noteSent(key messageKey, m chat.Message) {
	sent := summaryOf(m)
	if since, pressed, _ := p.shown.PeekOrAdd(key, sent); pressed {
		p.shown.Add(key, summary{media: sent.media || since.media, buttons: true})
	}
}
