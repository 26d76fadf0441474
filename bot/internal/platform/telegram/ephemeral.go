package telegram

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

const (
	// ephemeralWindow leaves a second of Telegram's fifteen for the call to arrive.
	ephemeralWindow = 14 * time.Second
	// maxEphemeralEdit is reported to be the longest text that an edit may have.
	maxEphemeralEdit = 1024
)

var errNotEphemeral = errors.New("the message cannot be ephemeral")

// ephemeralSupport is what the bot knows of its Bot API server and ephemeral messages.
type ephemeralSupport struct {
	// confirmed is set once the server has shown that it knows them.
	confirmed atomic.Bool
	// ended is closed once it has shown that it does not, which holds until a restart.
	ended chan struct{}
	end   sync.Once
}

func (s *ephemeralSupport) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

func (p *Platform) stopEphemeral(why string) {
	p.ephemerals.end.Do(func() {
		p.log.Warn("ephemeral messages are off: update the Bot API server at telegram.api_url to 10.4 or later, and restart the bot", "because", why)
		close(p.ephemerals.ended)
	})
}

// An ephemeralGrant is the press, or the member's own ephemeral message, that
// lets the bot answer them unseen for a short while.
type ephemeralGrant struct {
	member    int64
	pressID   string
	messageID int
	until     time.Time
}

// address leaves out the chat's id or the reply's message id, so that an old server
// refuses the send. Otherwise that server would ignore the ephemeral part and post to everyone.
func (g *ephemeralGrant) address(at chat.Place) address {
	to := addressOf(at, 0)
	if g.pressID != "" {
		to.chatID, to.ephemeral = nil, &models.EphemeralMessageParameters{CallbackQueryID: g.pressID}
		return to
	}
	to.reply = &models.ReplyParameters{EphemeralMessageID: g.messageID}
	to.ephemeral = &models.EphemeralMessageParameters{ReceiverUserID: g.member}
	return to
}

// grant returns nil where a request cannot have an ephemeral answer. about is
// the member's message, or the one that they pressed.
func (p *Platform) grant(about *models.Message, member int64, pressID string) *ephemeralGrant {
	inGroup := !wholeChat(about.Chat).Private() && about.Chat.Type != models.ChatTypeChannel && about.DirectMessagesTopic == nil
	possible := about.EphemeralMessageID != 0 || pressID != "" && p.ephemerals.confirmed.Load()
	if !inGroup || !possible || p.ephemerals.hasEnded() {
		return nil
	}
	return &ephemeralGrant{member, pressID, about.EphemeralMessageID, p.now().Add(ephemeralWindow)}
}

// sendEphemeral fails with errNotEphemeral if the message has to go another way.
func (p *Platform) sendEphemeral(ctx context.Context, at chat.Place, g *ephemeralGrant, m chat.Message) (messageKey, error) {
	if g == nil || p.now().After(g.until) || p.ephemerals.hasEnded() {
		return messageKey{}, errNotEphemeral
	}
	sent, err := p.send(ctx, at, g.address(at), m)
	if _, moved := errors.AsType[*bot.MigrateError](err); moved {
		return messageKey{}, errNotEphemeral
	}
	switch err = p.explain(err); {
	case errors.Is(err, errOldServer):
		p.stopEphemeral("the server refused one")
	case errors.Is(err, errQueryTooOld), errors.Is(err, chat.ErrRejected):
		p.log.Debug("an ephemeral message was refused", "error", err)
	case err != nil:
		return messageKey{}, err
	case sent.EphemeralMessageID == 0:
		p.stopEphemeral("the server posted one to everyone")
		p.deleteAtOnce(ctx, sent)
	default:
		key := messageKey{at.Channel, sent.EphemeralMessageID, g.member}
		p.noteSent(key, m)
		return key, nil
	}
	return messageKey{}, errNotEphemeral
}

func (p *Platform) editEphemeral(ctx context.Context, key messageKey, m chat.Message) error {
	if m.Picture != nil || m.File != nil {
		return p.noteMissingMethod(errorOf(p.api.EditEphemeralMessageMedia(ctx, &bot.EditEphemeralMessageMediaParams{
			ChatID: wireID(key.chat), ReceiverUserID: key.receiver, EphemeralMessageID: key.id, ReplyMarkup: keyboard(m), Media: media(m),
		})))
	}
	if chat.Length(withoutMentions(withoutPing(m).Text, maxText)) > maxEphemeralEdit {
		return fmt.Errorf("%w: the text is too long for an edit", chat.ErrMessageGone)
	}
	return p.noteMissingMethod(errorOf(p.api.EditEphemeralMessageText(ctx, &bot.EditEphemeralMessageTextParams{
		ChatID: wireID(key.chat), ReceiverUserID: key.receiver, EphemeralMessageID: key.id, ReplyMarkup: keyboard(m),
		Text: html(m, maxText), ParseMode: models.ParseModeHTML, LinkPreviewOptions: noPreview,
	})))
}

// deleteEphemeral does not wait out a retry_after, since nothing would try again.
func (p *Platform) deleteEphemeral(ctx context.Context, key messageKey) {
	p.shown.Remove(key)
	p.bestEffort(ctx, func(ctx context.Context) error {
		return p.noteMissingMethod(errorOf(p.api.DeleteEphemeralMessage(ctx, &bot.DeleteEphemeralMessageParams{
			ChatID: wireID(key.chat), ReceiverUserID: key.receiver, EphemeralMessageID: key.id,
		})))
	})
}

// noteMissingMethod keeps an old server's 404 from being taken for a wrong token.
func (p *Platform) noteMissingMethod(err error) error {
	if !errors.Is(err, bot.ErrorNotFound) {
		return err
	}
	p.stopEphemeral("the server cannot edit or delete one")
	return fmt.Errorf("%w: the server has no ephemeral messages", chat.ErrMessageGone)
}
