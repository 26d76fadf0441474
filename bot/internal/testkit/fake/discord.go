package fake

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
)

const (
	discordToken = "fake.discord.token-of-the-bot"
	discordBotID = "77000000000000001"
)

// Discord's permission bits.
const (
	permitManageServer  = 1 << 5
	permitView          = 1 << 10
	permitSend          = 1 << 11
	permitAttach        = 1 << 15
	permitCreateThreads = 1 << 35
	permitSendInThreads = 1 << 38
	permitAllNeeded     = permitView | permitSend | permitAttach | permitCreateThreads | permitSendInThreads
)

// Types of interaction, of command and of option.
const (
	commandInteraction = 2
	pressInteraction   = 3
	typingInteraction  = 4

	userCommand       = 2
	messageCommand    = 3
	entryPointCommand = 4

	textOption   = 3
	numberOption = 4
	switchOption = 5
	userOption   = 6
	fileOption   = 11
)

type discord struct {
	*Service
	*http.ServeMux
	origin string

	commands     []definition
	menus        []definition
	registered   bool
	interactions map[string]*interaction // by token
	channels     map[string]*room
	nonces       map[string]*post
	files        map[string][]byte
	sessions     map[int]*session // by shard
	sockets      map[*socket]bool
}

type interaction struct {
	*Action
	kind     int
	sent     time.Time
	expired  bool
	pressed  *post
	original *post
}

// A definition is a registered command, an option or a choice.
type definition struct {
	Name, Description string
	Names             map[string]string `json:"name_localizations"`
	Descriptions      map[string]string `json:"description_localizations"`
	Type              int
	Value             string
	Autocomplete      bool
	Required          bool
	Min               *int `json:"min_value"`
	Max               *int `json:"max_value"`
	Options, Choices  []definition
}

func newDiscord(s *Service, origin string) *discord {
	d := &discord{
		Service: s, ServeMux: http.NewServeMux(), origin: origin,
		interactions: map[string]*interaction{}, channels: map[string]*room{}, nonces: map[string]*post{},
		files: map[string][]byte{}, sessions: map[int]*session{}, sockets: map[*socket]bool{},
	}
	for route, handle := range map[string]func(*request) answer{
		"GET /applications/@me":                             d.application,
		"PUT /applications/{app}/commands":                  d.register,
		"GET /applications/{app}/commands":                  d.listCommands,
		"GET /gateway/bot":                                  d.gatewayAdvice,
		"POST /channels/{channel}/messages":                 d.inChannel(d.postMessage),
		"PATCH /channels/{channel}/messages/{message}":      d.inChannel(d.editMessage),
		"DELETE /channels/{channel}/messages/{message}":     d.inChannel(d.deleteMessage),
		"POST /channels/{channel}/threads":                  d.inChannel(d.openThread),
		"POST /interactions/{id}/{token}/callback":          d.callback,
		"POST /webhooks/{app}/{token}":                      d.byWebhook(d.followUp),
		"GET /webhooks/{app}/{token}/messages/{message}":    d.byWebhook(d.onResponse),
		"PATCH /webhooks/{app}/{token}/messages/{message}":  d.byWebhook(d.onResponse),
		"DELETE /webhooks/{app}/{token}/messages/{message}": d.byWebhook(d.onResponse),
	} {
		d.HandleFunc(strings.Replace(route, " ", " /api/{version}", 1), func(w http.ResponseWriter, h *http.Request) {
			s.serve(w, h, route, func(r *request) answer {
				if r.PathValue("token") == "" && (r.Header.Get("Authorization") != "Bot "+discordToken || s.settings.Revoked) {
					return discordError(http.StatusUnauthorized, 0, "401: Unauthorized")
				}
				return handle(r)
			})
		})
	}
	d.HandleFunc("GET /socket/{address}/", d.serveGateway)
	d.HandleFunc("GET /attachments/{file}", func(w http.ResponseWriter, h *http.Request) { s.serveFile(w, h, d.files) })
	d.HandleFunc("/", func(w http.ResponseWriter, h *http.Request) {
		s.serve(w, h, h.Method+" "+h.URL.Path, func(r *request) answer { return d.invalid(r, "no such route") })
	})
	return d
}

func discordError(status, code int, message string) answer {
	return answer{status, object{"code": code, "message": message}}
}

func (d *discord) invalid(r *request, why string) answer {
	d.malformed(r.route, why)
	return discordError(http.StatusBadRequest, 50035, "Invalid Form Body")
}

func (*discord) faultBody(status int) string {
	if status == http.StatusTooManyRequests {
		return `{"message": "You are being rate limited.", "retry_after": 0.25, "global": false}`
	}
	return "<html>" + http.StatusText(status) + "</html>"
}

func (d *discord) application(*request) answer {
	app := object{"id": discordBotID, "name": "Xiangqi", "bot": object{"id": discordBotID, "username": "xiangqi"}}
	if d.settings.Webhook {
		app["interactions_endpoint_url"] = d.origin + "/elsewhere"
	}
	if more := d.settings.Application; more != "" && json.Unmarshal([]byte(more), &app) != nil {
		d.malformed("the test's application", more)
	}
	return answer{http.StatusOK, app}
}

var discordName = regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$`)

func (d *discord) listCommands(r *request) answer {
	var list []any
	for _, c := range slices.Concat(d.commands, d.menus) {
		list = append(list, object{"name": c.Name, "type": c.Type})
	}
	if d.settings.Activities {
		launch := object{"id": "1", "name": "launch", "type": entryPointCommand, "handler": 2}
		if r.URL.Query().Get("with_localizations") == "true" {
			launch["name_localizations"] = object{"zh-CN": "启动"}
		}
		list = append(list, launch)
	}
	return answer{http.StatusOK, list}
}

func (d *discord) register(r *request) answer {
	var commands []definition
	if err := json.Unmarshal([]byte(r.params["payload_json"]), &commands); err != nil {
		return d.invalid(r, err.Error())
	}
	if d.settings.Activities && !slices.ContainsFunc(commands, func(c definition) bool { return c.Type == entryPointCommand }) {
		return discordError(http.StatusBadRequest, 50240, "The entry point command cannot be removed in a bulk update")
	}
	var menus []definition
	for _, c := range commands {
		if c.Type != userCommand && c.Type != messageCommand {
			continue
		}
		names := append(slices.Collect(maps.Values(c.Names)), c.Name)
		if c.Description != "" || len(c.Options) > 0 || slices.ContainsFunc(names, func(name string) bool { return !within(name, 1, 32) }) {
			return d.invalid(r, "a command in a menu has a name of 1 to 32 characters, and no description or options")
		}
		menus = append(menus, c)
	}
	commands = slices.DeleteFunc(commands, func(c definition) bool { return c.Type >= userCommand })
	if why := checkDefinitions(commands, 100); why != "" {
		return d.invalid(r, why)
	}
	d.commands, d.menus, d.registered = commands, menus, true
	return answer{http.StatusOK, []any{}}
}

func checkDefinitions(list []definition, most int) (why string) {
	if len(list) > most {
		return "too many commands or options"
	}
	for _, locale := range []string{"", "zh-CN", "zh-TW", "vi"} {
		taken := map[string]bool{}
		for i, c := range list {
			name := cmp.Or(c.Names[locale], c.Name)
			switch {
			case !discordName.MatchString(name) || taken[name]:
				return "the name " + name + " is invalid or repeated"
			case !within(cmp.Or(c.Descriptions[locale], c.Description), 1, 100):
				return "the description of " + name + " is empty or too long"
			case c.Required && i > 0 && !list[i-1].Required:
				return name + " is required, and follows an option that is not"
			case len(c.Choices) > 25 || len(c.Choices) > 0 && c.Autocomplete:
				return name + " has too many choices, or autocomplete as well"
			}
			taken[name] = true
			why = cmp.Or(why, checkDefinitions(c.Options, 25))
		}
	}
	return why
}

func (d *discord) channelID(r *room) string {
	id := fmt.Sprint(r.id)
	d.channels[id] = r
	return id
}

func (d *discord) place(r *room) chat.Place {
	at := chat.Place{Channel: d.channelID(r)}
	if r.server != nil {
		at.Server = fmt.Sprint(r.server.id)
	}
	if r.Thread != "" {
		at.Parent = d.channelID(d.room(Room{Server: r.Server, Channel: r.Channel}))
	}
	return at
}

func (d *discord) channelJSON(r *room) object {
	at := d.place(r)
	switch {
	case at.Private():
		return object{"id": at.Channel, "type": 1}
	case at.Parent != "":
		return object{"id": at.Channel, "type": 11, "guild_id": at.Server, "parent_id": at.Parent}
	}
	everyone := object{"id": at.Server, "type": 0, "allow": "0", "deny": fmt.Sprint(permitAllNeeded &^ permissions(r))}
	return object{
		"id": at.Channel, "type": 0, "guild_id": at.Server, "parent_id": "5" + at.Server, // its category
		"position": r.id >> 22 % 1000, "permission_overwrites": []any{everyone},
	}
}

func permissions(r *room) int64 {
	granted := int64(permitAllNeeded)
	for _, p := range r.denied {
		granted &^= map[chat.Permission]int64{
			chat.ViewChannel: permitView, chat.SendMessages: permitSend | permitSendInThreads,
			chat.AttachFiles: permitAttach, chat.CreateThreads: permitCreateThreads,
		}[p]
	}
	return granted
}

func (d *discord) guildJSON(sv *server) object {
	id, channels := fmt.Sprint(sv.id), []any{}
	for _, r := range d.rooms {
		if r.server == sv && r.Thread == "" && !r.closed {
			channels = append(channels, d.channelJSON(r))
		}
	}
	return object{
		"id": id, "preferred_locale": d.serverLocale(), "features": d.features(), "channels": channels, "joined_at": time.Now(),
		"roles":   []any{object{"id": id, "permissions": fmt.Sprint(permitAllNeeded)}},
		"members": []any{object{"user": object{"id": discordBotID, "bot": true}, "roles": []any{}}},
	}
}

func (d *discord) serverLocale() string { return cmp.Or(d.settings.CommunityLocale, "en-US") }

func (d *discord) features() []string {
	if d.settings.CommunityLocale == "" {
		return []string{}
	}
	return []string{"COMMUNITY"}
}

func discordUser(m *member) object {
	return object{"id": fmt.Sprint(m.id), "username": m.Name, "global_name": m.shownName(), "bot": m.Bot}
}

func (*discord) inject(kind string, data any) event { return event{kind: kind, data: data} }

func (d *discord) joined(sv *server, in bool) {
	if s := d.sessions[d.shardOf(sv.id)]; s != nil {
		s.announced[sv] = true
	}
	if in {
		d.send(event{kind: "GUILD_CREATE", data: d.guildJSON(sv), server: sv.id})
	} else {
		d.send(event{kind: "GUILD_DELETE", data: object{"id": fmt.Sprint(sv.id)}, server: sv.id})
	}
}

func (d *discord) closed(r *room) {
	if r.Thread != "" {
		d.send(event{kind: "THREAD_DELETE", data: d.channelJSON(r), server: r.server.id})
	} else if r.server != nil {
		d.send(event{kind: "CHANNEL_DELETE", data: d.channelJSON(r), server: r.server.id})
	}
}

func (*discord) migrate(*server) {}

func (d *discord) expireTokens() {
	for _, in := range d.interactions {
		in.expired = true
	}
}
