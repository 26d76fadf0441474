package telegram

import (
	"context"
	"slices"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

// adminTimeout is short because the next poll waits for the request that asks.
const adminTimeout = 5 * time.Second

// knownAdmins is what Telegram has said of one chat's members during one batch.
// The next poll waits for the batch, so a burst must not cost a call for each request.
// Only the goroutine that handles the chat uses it.
type knownAdmins struct {
	admin   map[int64]bool
	failure error
}

type knownAdminsKey struct{}

// rememberingAdmins returns a context under which isAdmin asks about each member
// once, and asks no more after a failure.
func rememberingAdmins(ctx context.Context) context.Context {
	return context.WithValue(ctx, knownAdminsKey{}, &knownAdmins{admin: map[int64]bool{}})
}

func (p *Platform) isAdmin(ctx context.Context, chatID string, userID int64) (bool, error) {
	known, ok := ctx.Value(knownAdminsKey{}).(*knownAdmins)
	if !ok {
		return p.askIfAdmin(ctx, chatID, userID)
	}
	admin, asked := known.admin[userID]
	if asked {
		return admin, nil
	}
	if known.failure == nil {
		admin, known.failure = p.askIfAdmin(ctx, chatID, userID)
	}
	if known.failure == nil {
		known.admin[userID] = admin
	}
	return admin, known.failure
}

// askIfAdmin falls back on the list of admins, because getChatMember is promised
// to work only where the bot is one.
func (p *Platform) askIfAdmin(ctx context.Context, chatID string, userID int64) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, adminTimeout)
	defer cancel()
	member, err := p.api.GetChatMember(ctx, &bot.GetChatMemberParams{ChatID: wireID(chatID), UserID: userID})
	if err == nil {
		return member.Owner != nil || member.Administrator != nil, nil
	}
	admins, err := p.api.GetChatAdministrators(ctx, &bot.GetChatAdministratorsParams{ChatID: wireID(chatID)})
	return slices.ContainsFunc(admins, func(m models.ChatMember) bool {
		return m.Owner != nil && m.Owner.User != nil && m.Owner.User.ID == userID ||
			m.Administrator != nil && m.Administrator.User.ID == userID
	}), p.explain(err)
}
