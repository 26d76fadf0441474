package command

import (
	"context"
	"slices"

	"xiangqibot/bot/internal/text"
)

// allowed reports whether the operator lets this place use the bot. A private
// chat is in no server, so it is always let in.
func (c *call) allowed() bool {
	if len(c.AllowedServers) == 0 || c.Place.Private() || slices.Contains(c.AllowedServers, c.Place.Server) {
		return true
	}
	// Telegram's apps do not show a group's id, so this is how an operator learns it.
	c.Log.Info("a server is not in limits.allowed_servers", "platform", c.Platform, "id", c.Place.Server)
	return false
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
