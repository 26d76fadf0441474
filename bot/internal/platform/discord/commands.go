package discord

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"xiangqibot/bot/internal/chat"
)

type translations = map[discordgo.Locale]string

var (
	optionTypes = map[chat.OptionType]discordgo.ApplicationCommandOptionType{
		chat.TextOption:   discordgo.ApplicationCommandOptionString,
		chat.NumberOption: discordgo.ApplicationCommandOptionInteger,
		chat.SwitchOption: discordgo.ApplicationCommandOptionBoolean,
		chat.MemberOption: discordgo.ApplicationCommandOptionUser,
		chat.FileOption:   discordgo.ApplicationCommandOptionAttachment,
	}
	validName = regexp.MustCompile(`^[-_\p{L}\p{N}]{1,32}$`)
)

// register replaces the application's commands with these, in one call. If
// Discord rejects them, those of the last start go on working.
func (p *Platform) register(ctx context.Context, appID string, commands []chat.Command) error {
	path := "/applications/" + appID + "/commands"
	put := func(others ...any) error {
		for _, ours := range definitions(commands) {
			others = append(others, ours)
		}
		return p.rest.do(ctx, call{method: http.MethodPut, path: path, body: others}, nil)
	}
	return chat.Persist(ctx, p.timing.retry, p.log, "cannot register the commands yet", func() error {
		err := put()
		if errors.Is(err, errEntryPoint) {
			var kept []any
			if kept, err = p.entryPoints(ctx, path); err == nil {
				err = put(kept...)
			}
		}
		if errors.Is(err, chat.ErrRejected) {
			p.log.Error("Discord rejected the commands", "error", err)
			return nil
		}
		return err
	})
}

// entryPoints returns, as it is, the command that Discord adds to an application
// with Activities. Every list of commands must then include it.
func (p *Platform) entryPoints(ctx context.Context, path string) (found []any, err error) {
	const entryPoint = 4.0
	var registered []map[string]any
	err = p.rest.do(ctx, call{method: http.MethodGet, path: path + "?with_localizations=true"}, &registered)
	for _, command := range registered {
		if command["type"] == entryPoint {
			found = append(found, command)
		}
	}
	return found, err
}

// definitions sets no default_member_permissions, which would hide a whole
// command from members who may use part of it.
func definitions(commands []chat.Command) []discordgo.ApplicationCommand {
	names := namespace{}
	for _, c := range commands {
		names.reserve(c.Name)
	}
	list := []discordgo.ApplicationCommand{}
	for _, c := range commands {
		list = append(list, discordgo.ApplicationCommand{
			Type: discordgo.ChatApplicationCommand,
			Name: c.Name, NameLocalizations: new(names.claim(c.LocalName)),
			Description: english(c.Description, c.Name), DescriptionLocalizations: new(translate(c.Description, maxLabel)),
			Options: optionDefinitions(c.Options),
		})
		inMenu := func(menu discordgo.ApplicationCommandType, entry chat.Localized) {
			if len(entry) > 0 {
				list = append(list, discordgo.ApplicationCommand{Type: menu, Name: menuName(entry), NameLocalizations: new(translate(entry, maxName))})
			}
		}
		inMenu(discordgo.UserApplicationCommand, c.OnMember)
		inMenu(discordgo.MessageApplicationCommand, c.OnMessage)
	}
	for i := range list {
		// Installed for a user, the bot could not post reminders.
		list[i].IntegrationTypes = &[]discordgo.ApplicationIntegrationType{discordgo.ApplicationIntegrationGuildInstall}
		list[i].Contexts = &[]discordgo.InteractionContextType{discordgo.InteractionContextGuild, discordgo.InteractionContextBotDM}
	}
	return list
}

// menuName is what a command's entry in the menu on a member or a message arrives as.
func menuName(entry chat.Localized) string { return chat.Clip(entry[chat.English], maxName) }

func optionDefinitions(options []chat.Option) []*discordgo.ApplicationCommandOption {
	names := namespace{}
	for _, o := range options {
		names.reserve(o.Name)
	}
	var list []*discordgo.ApplicationCommandOption
	for _, o := range options {
		d := &discordgo.ApplicationCommandOption{
			Type: optionTypes[o.Type],
			Name: o.Name, NameLocalizations: names.claim(o.LocalName),
			Description: english(o.Description, o.Name), DescriptionLocalizations: translate(o.Description, maxLabel),
			Required: o.Essential, Autocomplete: o.Completes && o.Type == chat.TextOption && len(o.Values) == 0,
		}
		if o.Type == chat.NumberOption && o.Max > o.Min {
			d.MinValue, d.MaxValue = new(float64(o.Min)), float64(o.Max)
		}
		for _, v := range o.Values {
			d.Choices = append(d.Choices, &discordgo.ApplicationCommandOptionChoice{
				Name: english(v.Label, v.Value), NameLocalizations: translate(v.Label, maxLabel), Value: v.Value,
			})
		}
		list = append(list, d)
	}
	return list
}

func english(phrase chat.Localized, otherwise string) string {
	return chat.Clip(cmp.Or(phrase[chat.English], otherwise), maxLabel)
}

func translate(phrase chat.Localized, limit int) translations {
	t := translations{}
	for _, locale := range chat.Locales {
		if locale.Discord != "" && phrase[locale.Language] != "" {
			t[discordgo.Locale(locale.Discord)] = chat.Clip(phrase[locale.Language], limit)
		}
	}
	return t
}

// A namespace holds the names in use among commands, or among one command's
// options. One bad or repeated translation would fail the whole registration,
// so it is left out and the English name shows.
type namespace map[localName]bool

type localName struct {
	locale discordgo.Locale
	name   string
}

func (n namespace) reserve(name string) {
	for _, locale := range chat.Locales {
		n[localName{discordgo.Locale(locale.Discord), name}] = true
	}
}

func (n namespace) claim(local chat.Localized) translations {
	t := translate(local, maxLabel)
	maps.DeleteFunc(t, func(locale discordgo.Locale, name string) bool {
		taken := n[localName{locale, name}]
		n[localName{locale, name}] = true
		return taken || !validName.MatchString(name) || name != strings.ToLower(name)
	})
	return t
}
