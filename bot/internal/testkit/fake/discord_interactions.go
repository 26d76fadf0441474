package fake

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"
)

func (d *discord) speak(a *Action, command, _ string, args []Arg) {
	if command == "" {
		return
	}
	i := slices.IndexFunc(d.commands, func(c definition) bool { return c.Name == command })
	if i < 0 {
		d.malformed(a.what, "it is not registered")
		return
	}
	for _, o := range d.commands[i].Options {
		if o.Required && a.typing == "" && !slices.ContainsFunc(args, func(arg Arg) bool { return arg.option == o.Name }) {
			d.malformed(a.what, "the app insists on "+o.Name)
			return
		}
	}
	options, users, files := []any{}, object{}, object{}
	for _, arg := range args {
		if arg.replyTo != nil {
			continue
		}
		option := d.option(a, d.commands[i], arg)
		switch {
		case option == nil:
			d.malformed(a.what, "no registered option takes "+arg.option+"="+arg.value)
			return
		case arg.member != nil:
			m := d.member(*arg.member)
			option["value"], users[fmt.Sprint(m.id)] = fmt.Sprint(m.id), discordUser(m)
		case arg.file != nil:
			id, file := d.attach(*arg.file)
			option["value"], files[id] = id, file
		}
		options = append(options, option)
	}
	in := &interaction{Action: a, kind: commandInteraction}
	if a.typing != "" {
		in.kind = typingInteraction
	}
	d.interact(in, object{"name": command, "type": 1, "options": options, "resolved": object{"users": users, "attachments": files}})
}

func (d *discord) attach(file File) (id string, attachment object) {
	id = fmt.Sprint(d.newID())
	d.files[id] = file.Data
	return id, object{"id": id, "filename": file.Name, "size": len(file.Data), "content_type": file.mediaType(), "url": d.origin + "/attachments/" + id}
}

// option is nil for an argument that Discord's app would not let through.
func (d *discord) option(a *Action, command definition, arg Arg) object {
	i := slices.IndexFunc(command.Options, func(o definition) bool { return o.Name == arg.option })
	if i < 0 {
		return nil
	}
	o := command.Options[i]
	option := object{"name": o.Name, "type": o.Type, "value": arg.value}
	allowed := (o.Type == userOption) == (arg.member != nil) && (o.Type == fileOption) == (arg.file != nil)
	switch {
	case a.typing == o.Name:
		option["focused"], allowed = true, o.Autocomplete
	case o.Type == numberOption:
		n, err := strconv.Atoi(arg.value)
		option["value"], allowed = n, err == nil && (o.Min == nil || n >= *o.Min) && (o.Max == nil || n <= *o.Max)
	case o.Type == switchOption:
		option["value"] = arg.value == "true"
	case o.Type == textOption && len(o.Choices) > 0:
		allowed = slices.ContainsFunc(o.Choices, func(c definition) bool { return c.Value == arg.value })
	}
	if !allowed {
		return nil
	}
	return option
}

// OnMember picks an entry, by its English name, from the menu that opens on a
// member on Discord.
func (s *Service) OnMember(who Member, in Room, entry string, on Member) *Action {
	return s.pick(who, in, entry, userCommand, func(d *discord) (string, object) {
		id := fmt.Sprint(d.member(on).id)
		return id, object{"users": object{id: discordUser(d.member(on))}}
	})
}

// OnMessage is [Service.OnMember] for the menu on a message with some files. The
// message has a component that no library knows.
func (s *Service) OnMessage(who Member, in Room, entry string, files ...File) *Action {
	return s.pick(who, in, entry, messageCommand, func(d *discord) (string, object) {
		id, attachments := fmt.Sprint(d.newID()), []any{}
		for _, file := range files {
			_, attachment := d.attach(file)
			attachments = append(attachments, attachment)
		}
		return id, object{"messages": object{id: object{"id": id, "attachments": attachments, "components": []any{object{"type": 99}}}}}
	})
}

func (s *Service) pick(who Member, in Room, entry string, menu int, target func(*discord) (id string, resolved object)) *Action {
	return s.act(who, in, entry, func(a *Action) {
		d, ok := s.dialect.(*discord)
		if !ok || !slices.ContainsFunc(d.menus, func(c definition) bool { return c.Name == entry && c.Type == menu }) {
			s.malformed(entry, "it is not in the menu")
			return
		}
		id, resolved := target(d)
		d.interact(&interaction{Action: a, kind: commandInteraction}, object{"name": entry, "type": menu, "target_id": id, "resolved": resolved})
	})
}

func (d *discord) press(a *Action, on *post, b Button) {
	data := object{"component_type": 2, "custom_id": b.Payload}
	if b.menu != "" {
		data = object{"component_type": 3, "custom_id": b.menu, "values": []string{b.Payload}}
	}
	d.interact(&interaction{Action: a, kind: pressInteraction, pressed: on}, data)
}

func (d *discord) interact(in *interaction, data object) {
	id, at := fmt.Sprint(d.newID()), d.place(in.room)
	token := "interaction-token-" + id
	in.sent, d.interactions[token] = time.Now(), in
	payload := object{
		"id": id, "application_id": discordBotID, "token": token, "type": in.kind, "data": data,
		"channel_id": at.Channel, "channel": d.channelJSON(in.room), "locale": cmp.Or(in.who.Locale, "en-US"),
		"app_permissions": fmt.Sprint(permissions(in.room)),
	}
	e := event{kind: "INTERACTION_CREATE", data: payload, action: in.Action}
	if at.Private() {
		payload["user"] = discordUser(in.who)
	} else {
		granted := permitView | permitSend
		if in.who.Admin {
			granted |= permitManageServer
		}
		payload["member"] = object{"user": discordUser(in.who), "permissions": fmt.Sprint(granted)}
		payload["guild_id"], payload["guild_locale"], e.server = at.Server, d.serverLocale(), in.room.server.id
		payload["guild"] = object{"id": at.Server, "locale": d.serverLocale(), "features": d.features()}
		d.announce(in.room.server)
	}
	if in.pressed != nil {
		payload["message"] = discordMessage(in.pressed)
	}
	d.send(e)
}
