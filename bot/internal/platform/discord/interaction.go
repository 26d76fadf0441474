package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"xiangqibot/bot/internal/chat"
)

// An interaction is read here and not by discordgo, whose type lacks the
// channel and fails on any component that it does not know.
type interaction struct {
	ID        string                                      `json:"id"`
	AppID     string                                      `json:"application_id"`
	Token     string                                      `json:"token"`
	Type      discordgo.InteractionType                   `json:"type"`
	GuildID   string                                      `json:"guild_id"`
	ChannelID string                                      `json:"channel_id"`
	Channel   discordgo.Channel                           `json:"channel"`
	Guild     struct{ Features []discordgo.GuildFeature } `json:"guild"`
	// A server sends Member, and a direct message User.
	Member         *discordgo.Member `json:"member"`
	User           *discordgo.User   `json:"user"`
	Locale         string            `json:"locale"`
	GuildLocale    string            `json:"guild_locale"`
	AppPermissions *int64            `json:"app_permissions,string"`
	Message        *sent             `json:"message"`
	Data           struct {
		Name     string                                              `json:"name"`
		Options  []discordgo.ApplicationCommandInteractionDataOption `json:"options"`
		Resolved resolved                                            `json:"resolved"`
		TargetID string                                              `json:"target_id"`
		CustomID string                                              `json:"custom_id"`
		Values   []string                                            `json:"values"`
	} `json:"data"`
}

// resolved is what the ids in a command stand for.
type resolved struct {
	Users       map[string]*discordgo.User              `json:"users"`
	Members     map[string]*discordgo.Member            `json:"members"`
	Attachments map[string]*discordgo.MessageAttachment `json:"attachments"`
	Messages    map[string]*targetMessage               `json:"messages"`
}

// A targetMessage is what is read of the message that a command is on.
type targetMessage struct {
	Attachments []discordgo.MessageAttachment `json:"attachments"`
	Embeds      []struct {
		Image, Thumbnail struct {
			ProxyURL string `json:"proxy_url"`
		}
	} `json:"embeds"`
	// Snapshots hold what a forwarded message shows.
	Snapshots []struct{ Message targetMessage } `json:"message_snapshots"`
}

// picture returns the first that a message shows, or nil. One that is only linked is
// fetched from Discord's copy, and never from its own host.
func (m *targetMessage) picture() *discordgo.MessageAttachment {
	for _, file := range m.Attachments {
		if strings.HasPrefix(file.ContentType, "image/") {
			return &file
		}
	}
	for _, embed := range m.Embeds {
		if address := cmp.Or(embed.Image.ProxyURL, embed.Thumbnail.ProxyURL); address != "" {
			return &discordgo.MessageAttachment{URL: address}
		}
	}
	if len(m.Snapshots) > 0 {
		return m.Snapshots[0].Message.picture()
	}
	return nil
}

// request translates an interaction, all but its responder.
func (d *dispatcher) request(in *interaction) (chat.Request, error) {
	sender, permissions := in.User, int64(discordgo.PermissionAdministrator)
	if in.Member != nil {
		sender, permissions = in.Member.User, in.Member.Permissions
	}
	if sender == nil {
		return chat.Request{}, errors.New("it names no user")
	}
	admin := permissions&(discordgo.PermissionAdministrator|discordgo.PermissionManageGuild) != 0
	r := chat.Request{
		Platform: name, Event: in.ID,
		Place:   chat.Place{Server: in.GuildID, Channel: cmp.Or(in.ChannelID, in.Channel.ID)},
		From:    user(sender, in.Member),
		IsAdmin: func(context.Context) (bool, error) { return admin, nil },
		Locale:  in.Locale, ServerLocale: serverLocale(in.GuildLocale, in.Guild.Features),
	}
	if in.Channel.IsThread() { // A plain channel's parent is only its category.
		r.Place.Parent = in.Channel.ParentID
	}
	if in.GuildID != "" && in.AppPermissions != nil {
		r.Missing = missing(*in.AppPermissions, in.Channel.IsThread())
		if !d.isIn(in.GuildID) {
			r.Missing = []chat.Permission{chat.Membership}
		}
	}
	switch in.Type {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		d.readCommand(in, &r)
	case discordgo.InteractionMessageComponent:
		readPress(in, &r)
	}
	if r.Command == "" && r.Payload == "" {
		return r, fmt.Errorf("its type, %d, brings no command or press", in.Type)
	}
	return r, nil
}

// serverLocale is empty unless someone may have chosen it. Only a Community has
// the setting, and every other server reports en-US.
func serverLocale(reported string, features []discordgo.GuildFeature) string {
	if reported == string(discordgo.EnglishUS) && !slices.Contains(features, discordgo.GuildFeatureCommunity) {
		return ""
	}
	return reported
}

func (d *dispatcher) readCommand(in *interaction, r *chat.Request) {
	r.Command, r.Options = in.Data.Name, make(map[string]string, len(in.Data.Options))
	resolved := in.Data.Resolved
	mention := func(id string) {
		// While a command is still being typed, only the id may be sent.
		r.Mentioned = new(user(cmp.Or(resolved.Users[id], &discordgo.User{ID: id}), resolved.Members[id]))
	}
	for _, c := range d.commands {
		switch target := in.Data.TargetID; {
		case target == "":
		case menuName(c.OnMember) == in.Data.Name:
			r.Command = c.Name
			mention(target)
		case menuName(c.OnMessage) == in.Data.Name:
			r.Command, r.OnMessage = c.Name, true
			r.Picture = d.rest.attachment(cmp.Or(resolved.Messages[target], &targetMessage{}).picture())
		}
	}
	for _, option := range in.Data.Options {
		value := optionText(option.Value)
		switch option.Type {
		case discordgo.ApplicationCommandOptionUser:
			mention(value)
		case discordgo.ApplicationCommandOptionAttachment:
			r.Attachment = d.rest.attachment(resolved.Attachments[value])
		default:
			r.Options[option.Name] = value
		}
	}
}

// optionText goes by the value and not the option's type: a number that is
// being typed arrives as a string.
func optionText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

func readPress(in *interaction, r *chat.Request) {
	if in.Message == nil {
		return
	}
	r.Payload = in.Data.CustomID
	if len(in.Data.Values) > 0 {
		r.Payload = in.Data.Values[0]
	}
	r.Message = chat.MessageID(in.Message.ID)
	r.MessagePrivate = in.Message.ephemeral() && in.GuildID != ""
}

func (in *interaction) focusedOption() string {
	for _, option := range in.Data.Options {
		if option.Focused {
			return option.Name
		}
	}
	return ""
}

func user(u *discordgo.User, inServer *discordgo.Member) chat.User {
	shown := u.DisplayName()
	if inServer != nil {
		shown = cmp.Or(inServer.Nick, shown)
	}
	return chat.User{ID: u.ID, Name: shown, Handle: u.Username, Bot: u.Bot}
}
