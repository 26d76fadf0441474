package telegram

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

// A [chat.Place.Topic] is a forum topic's number, or one of these and a number.
// Places are stored, so the words never change.
const (
	commentsPrefix = "comments:"
	directPrefix   = "direct:"
)

// supergroupBase minus a supergroup's id is the number in that group's links.
const supergroupBase = -1_000_000_000_000

// A topic is a part of a chat. At most one of its numbers is set.
type topic struct {
	forum int
	// post is the group's copy of a channel's post, whose comments are replies to it.
	post int
	// direct is one reader's conversation in a channel's direct-messages chat.
	direct int
}

func topicOf(at chat.Place) topic {
	if id, ok := strings.CutPrefix(at.Topic, commentsPrefix); ok {
		return topic{post: int(wireID(id))}
	}
	if id, ok := strings.CutPrefix(at.Topic, directPrefix); ok {
		return topic{direct: int(wireID(id))}
	}
	return topic{forum: int(wireID(at.Topic))}
}

// linkTo is empty for a whole chat, since only a message in one has an address.
func linkTo(at chat.Place) string {
	group, t := supergroupBase-wireID(at.Channel), topicOf(at)
	if group <= 0 || t.forum+t.post == 0 {
		return ""
	}
	return fmt.Sprintf("https://t.me/c/%d/%d", group, t.forum+t.post)
}

func wholeChat(c models.Chat) chat.Place {
	at := chat.Place{Channel: formatID(c.ID)}
	if c.Type != models.ChatTypePrivate {
		at.Server = at.Channel
	}
	return at
}

// placeOf keeps message_thread_id only in a forum and under a channel's post.
// Elsewhere it names a chain of replies, which is no place of its own.
func (p *Platform) placeOf(ctx context.Context, m *models.Message) chat.Place {
	at := wholeChat(m.Chat)
	p.noteThread(m)
	switch {
	case m.DirectMessagesTopic != nil:
		at.Topic = directPrefix + strconv.Itoa(m.DirectMessagesTopic.TopicID)
	case forumTopic(m) != 0:
		at.Topic = strconv.Itoa(forumTopic(m))
	case m.MessageThreadID != 0 && !at.Private() && !m.Chat.IsForum && p.isPost(ctx, at, m.MessageThreadID):
		at.Topic = commentsPrefix + strconv.Itoa(m.MessageThreadID)
	}
	return at
}

// forumTopic is 0 outside a forum's topics. An ephemeral message may show its
// topic only by what it replies to, which is at least the topic's first message.
func forumTopic(m *models.Message) int {
	switch to := m.ReplyToMessage; {
	case m.IsTopicMessage && m.MessageThreadID != 0:
		return m.MessageThreadID
	case m.EphemeralMessageID == 0 || to == nil:
		return 0
	case to.ForumTopicCreated != nil:
		return cmp.Or(to.MessageThreadID, to.ID)
	case to.IsTopicMessage || m.IsTopicMessage:
		return to.MessageThreadID
	}
	return 0
}

// noteThread remembers what a thread hangs from, which only a direct reply to
// its first message shows.
func (p *Platform) noteThread(m *models.Message) {
	if first := m.ReplyToMessage; first != nil && first.ID != 0 && first.ID == m.MessageThreadID {
		p.posts.Add(messageKey{chat: formatID(m.Chat.ID), id: first.ID}, first.IsAutomaticForward)
	}
}

// isPost reports whether the first message of a thread is a channel's post. The
// Bot API cannot fetch a message, but a reply quotes it. So in a channel's group,
// the bot replies silently to a first message that it has not seen, and deletes the reply.
func (p *Platform) isPost(ctx context.Context, at chat.Place, first int) bool {
	key := messageKey{chat: at.Channel, id: first}
	if post, known := p.posts.Get(key); known {
		return post
	}
	p.bestEffort(ctx, func(ctx context.Context) error {
		if linked, err := p.hasChannel(ctx, at); !linked || p.budgets.nearlySpent(at) {
			return err
		}
		var reply *models.Message
		err := p.budgets.spend(at, func() (err error) {
			reply, err = p.api.SendMessage(ctx, &bot.SendMessageParams{
				ChatID: wireID(at.Channel), Text: "…", ParseMode: models.ParseModeHTML, DisableNotification: true,
				ReplyParameters: &models.ReplyParameters{MessageID: first, AllowSendingWithoutReply: true},
			})
			return err
		})
		if err != nil {
			return err
		}
		p.posts.Add(key, reply.ReplyToMessage != nil && reply.ReplyToMessage.IsAutomaticForward)
		p.deleteAtOnce(ctx, reply)
		return nil
	})
	post, _ := p.posts.Get(key)
	return post
}

// hasChannel reports whether a group holds the comments of a channel.
func (p *Platform) hasChannel(ctx context.Context, at chat.Place) (bool, error) {
	if linked, known := p.linked.Get(at.Channel); known {
		return linked, nil
	}
	group, err := p.api.GetChat(ctx, &bot.GetChatParams{ChatID: wireID(at.Channel)})
	if err != nil {
		return false, err
	}
	p.linked.Add(at.Channel, group.LinkedChatID != 0)
	return group.LinkedChatID != 0, nil
}

// wireID reads an id that this package wrote. An absent one is 0.
func wireID(id string) int64 {
	n, _ := strconv.ParseInt(id, 10, 64)
	return n
}

func formatID(id int64) string { return strconv.FormatInt(id, 10) }
