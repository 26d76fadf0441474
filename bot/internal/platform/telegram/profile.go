package telegram

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

// Telegram's limits, in characters.
const (
	maxCommandDescription = 256
	maxShortDescription   = 120
	maxDescription        = 512
)

var commandName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

// profileLanguages are the languages of the bot's profile. English has no code, so Telegram shows it for every other language.
var profileLanguages = append([]chat.Locale{chat.English.Locale()},
	slices.DeleteFunc(slices.Clone(chat.Locales), func(l chat.Locale) bool { return l.Telegram == "" })...)

// keepProfile publishes the command menu and the descriptions, and closes
// published. Should ephemeral messages then end, it unmarks the commands that
// need them, which the server could no longer pass on.
func (p *Platform) keepProfile(ctx context.Context, h chat.Handler, published chan<- struct{}) {
	commands := h.Commands()
	p.setMenus(ctx, commands)
	p.detectEphemeral(ctx, commands)
	if describer, ok := h.(chat.Describer); ok {
		p.setDescriptions(ctx, describer)
	}
	close(published)
	select {
	case <-p.ephemerals.ended:
		if p.ephemerals.confirmed.Load() {
			p.setMenus(ctx, commands)
		}
	case <-ctx.Done():
	}
}

// setMenus is safe on an old server, which drops is_ephemeral unread.
func (p *Platform) setMenus(ctx context.Context, commands []chat.Command) {
	for _, l := range profileLanguages {
		if l.Telegram != "" && !slices.ContainsFunc(commands, func(c chat.Command) bool { return c.Description[l.Language] != "" }) {
			continue
		}
		menu := &bot.SetMyCommandsParams{LanguageCode: l.Telegram, Commands: []models.BotCommand{}}
		for _, c := range commands {
			if commandName.MatchString(c.Name) && !c.Minor {
				description := cmp.Or(c.Description[l.Language], c.Description[chat.English], c.Name)
				menu.Commands = append(menu.Commands, models.BotCommand{
					Command: c.Name, Description: chat.Clip(description, maxCommandDescription), IsEphemeral: c.Audience.Hidden() && !p.ephemerals.hasEnded(),
				})
			}
		}
		p.persist(ctx, "set the command menu", func() error { return errorOf(p.api.SetMyCommands(ctx, menu)) })
	}
}

// detectEphemeral reads the menu back, since a server that has kept is_ephemeral
// knows ephemeral messages. A menu without private commands cannot tell.
func (p *Platform) detectEphemeral(ctx context.Context, commands []chat.Command) {
	if !slices.ContainsFunc(commands, func(c chat.Command) bool { return c.Audience.Hidden() }) {
		return
	}
	p.persist(ctx, "read the command menu", func() error {
		menu, err := p.api.GetMyCommands(ctx, &bot.GetMyCommandsParams{})
		if slices.ContainsFunc(menu, func(c models.BotCommand) bool { return c.IsEphemeral }) {
			p.ephemerals.confirmed.Store(true)
		} else if err == nil {
			p.stopEphemeral("the server does not know them")
		}
		return err
	})
}

func (p *Platform) setDescriptions(ctx context.Context, describer chat.Describer) {
	short, long := describer.Describe()
	for _, l := range profileLanguages {
		if text := chat.Clip(short[l.Language], maxShortDescription); text != "" {
			p.persist(ctx, "set the short description", func() error {
				return errorOf(p.api.SetMyShortDescription(ctx, &bot.SetMyShortDescriptionParams{ShortDescription: text, LanguageCode: l.Telegram}))
			})
		}
		if text := chat.Clip(long[l.Language], maxDescription); text != "" {
			p.persist(ctx, "set the description", func() error {
				return errorOf(p.api.SetMyDescription(ctx, &bot.SetMyDescriptionParams{Description: text, LanguageCode: l.Telegram}))
			})
		}
	}
}

// persist repeats a call until it works or is rejected. It leaves a wrong token
// to the poller, which meets it too and reports it.
func (p *Platform) persist(ctx context.Context, task string, call func() error) {
	_ = chat.Persist(ctx, p.timing.retry, p.log, "cannot "+task+" yet", func() error {
		err := call()
		if errors.Is(err, bot.ErrorBadRequest) {
			p.log.Error("Telegram refused to "+task, "error", p.explain(err))
			return nil
		}
		return p.explain(err)
	})
}
