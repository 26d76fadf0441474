package telegram

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

const pictureName = "board.png"

var noPreview = &models.LinkPreviewOptions{IsDisabled: new(true)}

// An address says where a new message goes.
type address struct {
	// chatID is nil where the press named in ephemeral stands for the chat.
	chatID    any
	topic     topic
	reply     *models.ReplyParameters
	ephemeral *models.EphemeralMessageParameters
}

// addressOf is for an ordinary message, in reply to another unless that is 0.
// Only a reply stays among a post's comments, so there it is always one.
func addressOf(at chat.Place, replyTo int) address {
	to := address{chatID: wireID(at.Channel), topic: topicOf(at)}
	if replyTo = cmp.Or(replyTo, to.topic.post); replyTo != 0 {
		to.reply = &models.ReplyParameters{MessageID: replyTo, AllowSendingWithoutReply: true}
	}
	return to
}

// Post implements [chat.Platform].
func (p *Platform) Post(ctx context.Context, at chat.Place, m chat.Message) (chat.MessageID, error) {
	key, err := p.post(ctx, &at, m, 0)
	return key.messageID(), err
}

// post sends an ordinary message. If the group has become a supergroup, it
// follows it there and updates at.
func (p *Platform) post(ctx context.Context, at *chat.Place, m chat.Message, replyTo int) (messageKey, error) {
	if m.Audience == chat.AskerOnly && !at.Private() {
		return messageKey{}, chat.ErrNotPrivate
	}
	sent, err := p.send(ctx, *at, addressOf(*at, replyTo), m)
	if moved, ok := errors.AsType[*bot.MigrateError](err); ok {
		if err := p.renumber(ctx, at, moved); err != nil {
			return messageKey{}, err
		}
		sent, err = p.send(ctx, *at, addressOf(*at, 0), m)
	}
	if err != nil {
		return messageKey{}, p.explain(err)
	}
	p.noteThread(sent)
	key := messageKey{chat: at.Channel, id: sent.ID}
	p.noteSent(key, m)
	return key, nil
}

func (p *Platform) renumber(ctx context.Context, at *chat.Place, moved *bot.MigrateError) error {
	handler := p.handler.Load()
	if handler == nil {
		return errors.New("the group has a new id, which cannot be recorded before the bot runs")
	}
	id := strconv.Itoa(moved.MigrateToChatID)
	if err := (*handler).Renumbered(ctx, name, at.Channel, id); err != nil {
		return fmt.Errorf("record the group's new id: %w", err)
	}
	*at = chat.Place{Server: id, Channel: id}
	return nil
}

func (p *Platform) send(ctx context.Context, at chat.Place, to address, m chat.Message) (sent *models.Message, err error) {
	err = p.budgets.spend(at, func() error {
		sent, err = p.callSend(ctx, to, m)
		return err
	})
	return sent, err
}

func (p *Platform) callSend(ctx context.Context, to address, m chat.Message) (*models.Message, error) {
	switch {
	case m.Picture != nil:
		return p.api.SendPhoto(ctx, &bot.SendPhotoParams{
			ChatID: to.chatID, MessageThreadID: to.topic.forum, DirectMessagesTopicID: to.topic.direct,
			ReplyParameters: to.reply, EphemeralMessageParameters: to.ephemeral, ReplyMarkup: markup(m),
			Photo: upload(pictureName, m.Picture.PNG), Caption: html(m, maxCaption), ParseMode: models.ParseModeHTML,
		})
	case m.File != nil && isAnimation(m.File):
		return p.api.SendAnimation(ctx, &bot.SendAnimationParams{
			ChatID: to.chatID, MessageThreadID: to.topic.forum, DirectMessagesTopicID: to.topic.direct,
			ReplyParameters: to.reply, EphemeralMessageParameters: to.ephemeral, ReplyMarkup: markup(m),
			Animation: upload(m.File.Name, m.File.Data), Caption: html(m, maxCaption), ParseMode: models.ParseModeHTML,
		})
	case m.File != nil:
		return p.api.SendDocument(ctx, &bot.SendDocumentParams{
			ChatID: to.chatID, MessageThreadID: to.topic.forum, DirectMessagesTopicID: to.topic.direct,
			ReplyParameters: to.reply, EphemeralMessageParameters: to.ephemeral, ReplyMarkup: markup(m),
			Document: upload(m.File.Name, m.File.Data), Caption: html(m, maxCaption), ParseMode: models.ParseModeHTML,
		})
	}
	return p.api.SendMessage(ctx, &bot.SendMessageParams{
		ChatID: to.chatID, MessageThreadID: to.topic.forum, DirectMessagesTopicID: to.topic.direct,
		ReplyParameters: to.reply, EphemeralMessageParameters: to.ephemeral, ReplyMarkup: markup(m),
		Text: html(m, maxText), ParseMode: models.ParseModeHTML, LinkPreviewOptions: noPreview,
	})
}

func upload(name string, data []byte) models.InputFile {
	return &models.InputFileUpload{Filename: name, Data: bytes.NewReader(data)}
}

func isAnimation(f *chat.File) bool { return strings.HasSuffix(strings.ToLower(f.Name), ".gif") }
