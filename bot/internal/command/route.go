package command

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

var commandTable = sync.OnceValue(commands)

// route finds what the request asks for, and reads its arguments. Arguments
// that cannot be read give an action that says so, in the member's language.
func (c *call) route() (action, error) {
	if c.Pressed() {
		return c.routePress(), nil
	}
	name := c.Command
	if name == "" {
		var err error
		if name, err = c.impliedCommand(); err != nil {
			return action{}, err
		}
	}
	table := commandTable()
	i := slices.IndexFunc(table, func(cmd command) bool { return cmd.is(name) })
	if i < 0 {
		if !c.Place.Private() && !c.Traits.OwnsCommands {
			return action{}, errSilence
		}
		return refusing(text.Refuse("unknown-command", "Command", text.Quotable(name))), nil
	}
	var err error
	if c.args, err = table[i].read(c.Options, c.Text); err != nil {
		return refusing(err), nil
	}
	return table[i].action, nil
}

// is reports whether a name is the command's, in any language.
func (cmd command) is(name string) bool {
	if name == cmd.name || cmd.unlisted {
		return name == cmd.name
	}
	if name[0] < 0x80 {
		return false
	}
	for _, local := range text.Everywhere("name-" + cmd.name) {
		if name == local {
			return true
		}
	}
	return false
}

func (c *call) routePress() action {
	var err error
	c.press, err = button.Parse(c.Payload)
	wanted, known := presses()[c.press.Action]
	if err != nil || !known {
		return refusing(text.Refuse("unknown-button"))
	}
	return wanted
}

// impliedCommand says what plain text stands for. In a group most replies to a
// card are talk, so only those with the shape of a move are answered.
func (c *call) impliedCommand() (string, error) {
	typed := arguments{}
	typed.splitMove(c.Text)
	_, err := engine.Start().ReadMove(typed[moveOption.Name])
	refusal, _ := errors.AsType[*engine.MoveError](err)
	unreadable := refusal != nil && refusal.Problem == engine.Unreadable
	switch {
	case c.Attachment != nil, unreadable && looksLikeRecord(c.Text):
		return "import", nil
	case unreadable && !c.Place.Private() && !c.Traits.OwnsCommands:
		return "", errSilence
	case strings.Count(c.Text, "/") == 9:
		return "board", nil
	}
	return "move", nil
}

func refusing(err error) action {
	return action{access: anyone, run: func(*call) (answer, error) { return answer{}, err }}
}

// allowed reports whether the operator lets this place use the bot. A private
// chat is in no server, so it is always let in.
func (c *call) allowed() bool {
	return len(c.AllowedServers) == 0 || c.Place.Private() || slices.Contains(c.AllowedServers, c.Place.Server)
}

// askIfAdmin comes before the transaction, since it may ask the platform.
func (c *call) askIfAdmin(ctx context.Context, needed access) (err error) {
	switch {
	case c.Place.Private():
		c.admin = true
	case c.IsAdmin != nil && (needed == adminsSeeMore || c.needsAdmin(needed)):
		c.admin, err = c.IsAdmin(ctx)
	}
	return err
}

func (c *call) needsAdmin(needed access) bool {
	return needed == admins || needed == adminsChange && len(c.args) > 0
}

// perform runs an action, for a sender who may ask for it and a button that is not stale.
func (c *call) perform(wanted action) (answer, error) {
	switch {
	case c.Anonymous && wanted.access == members:
		return answer{}, text.Refuse("anonymous")
	case c.needsAdmin(wanted.access) && !c.admin:
		return answer{}, text.Refuse("admins-only")
	case !wanted.current:
		return wanted.run(c)
	}
	g, err := c.numbered(c.press.Game)
	if err != nil {
		return answer{}, err
	}
	// An onlooker's press is refused by the action itself, stale or not.
	if _, plays := g.SideOf(c.MemberID); plays && g.Revision != c.press.Revision {
		return c.stale(g)
	}
	return wanted.run(c)
}
