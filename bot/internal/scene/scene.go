// Package scene words a game for any feature that shows one: its title, its
// players, its moves and its result.
package scene

import (
	"cmp"
	"errors"
	"fmt"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/bot/internal/zone"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// A Scene is a game with its server and its players.
type Scene struct {
	*play.Game
	Server  store.Server
	Zone    zone.Zone
	Members [2]store.Member
	// Marks is left for whoever shows them to fill.
	Marks view.Marks

	// style is that of the game's own card.
	style view.Style
}

// Load gathers what is needed to show a game.
func Load(tx *store.Tx, g *play.Game) (s *Scene, err error) {
	s = &Scene{Game: g}
	var styles []view.Style
	for side, id := range g.MemberIDs() {
		// A game without members still needs its server.
		if id == 0 && engine.Side(side) != g.Host {
			continue
		}
		player, err := tx.Presence(id, g.ServerID, 0)
		if err != nil {
			return nil, err
		}
		if s.Members[side], s.Server, s.Zone = player.Member, player.Server, zone.Of(player.Server); id != 0 {
			styles = append(styles, view.SharedStyle(player.Member, player.Server, player.Language))
		}
	}
	// A card between members has the server's pieces. Its language is the players' if
	// they have just one, and otherwise that of whoever must answer it.
	switch s.style = view.ServerStyle(s.Server); {
	case g.AgainstBot():
		s.style = styles[0]
	case len(styles) > 0 && styles[0].Printer == styles[len(styles)-1].Printer:
		s.style.Printer = styles[0].Printer
	case len(styles) == len(g.Seats) && !g.Ended():
		awaited, _ := g.Awaited()
		s.style.Printer = styles[awaited].Printer
	}
	return s, nil
}

// Outlines returns the scenes of some games for a list, without any that are damaged. See [play.Outline].
func Outlines(tx *store.Tx, ids []int64) (scenes []*Scene, err error) {
	for _, id := range ids {
		g, err := play.Outline(tx, id)
		if errors.As(err, new(*play.DamagedError)) {
			continue
		} else if err != nil {
			return nil, err
		}
		s, err := Load(tx, g)
		if err != nil {
			return nil, err
		}
		scenes = append(scenes, s)
	}
	return scenes, nil
}

// Channel returns the viewer of the game's own card, whose board never turns.
func (s *Scene) Channel() view.Viewer {
	if s.AgainstBot() || s.Voted() {
		return view.Viewer{Style: s.style, Bottom: s.Host}
	}
	return view.Viewer{Style: s.style, Bottom: engine.Red}
}

// SeenBy returns a member as a viewer, at the bottom if they play.
func (s *Scene) SeenBy(memberID int64, style view.Style) view.Viewer {
	viewer := view.Viewer{Style: style, Bottom: s.Channel().Bottom, MemberID: memberID}
	if side, plays := s.SideOf(memberID); plays {
		viewer.Bottom = side
	}
	return viewer
}

// Player returns the name of whoever plays a side.
func (s *Scene) Player(style view.Style, side engine.Side) string {
	switch seat := s.Seats[side]; seat.Holder {
	case game.Member:
		return style.MemberName(s.Members[side])
	case game.Bot:
		return style.Say("bot")
	case game.Channel:
		return style.Say("the-channel")
	case game.Recorded:
		return cmp.Or(text.Quotable(seat.Name), view.SideName(side).Say(style.Printer))
	default:
		return cmp.Or(seat.Name, "?")
	}
}

// PlayerInFull is Player with the bot's level.
func (s *Scene) PlayerInFull(style view.Style, side engine.Side) string {
	if s.Seats[side].Holder != game.Bot {
		return s.Player(style, side)
	}
	level := view.LevelName(s.Level)
	if s.Strength != 0 {
		level = text.New("level", "Level", fmt.Sprintf("%.1f", s.Strength), "Title", text.New("level-adaptive"))
	}
	return style.Say("bot-at-level", "Level", level)
}

// Title names the game and its players.
func (s *Scene) Title(style view.Style) string {
	return style.Say("title", "Game", s.ID, "Red", s.PlayerInFull(style, engine.Red), "Black", s.PlayerInFull(style, engine.Black))
}

// ShortTitle names the game and its players in a list.
func (s *Scene) ShortTitle(style view.Style) string {
	const longestName = 16
	return style.Say("short-title", "Game", s.ID,
		"Red", chat.Clip(s.Player(style, engine.Red), longestName), "Black", chat.Clip(s.Player(style, engine.Black), longestName))
}

// BoardID names the game's board.
func (s *Scene) BoardID() view.BoardID { return view.GameBoard(s.ID) }

// Label names the game on a button, for one of its players.
func (s *Scene) Label(style view.Style, memberID int64) string {
	if s.Imported() {
		return s.ShortTitle(style)
	}
	side, plays := s.SideOf(memberID)
	if !plays {
		side = s.Host.Opponent()
	}
	return chat.Clip(style.Say("game-label", "Game", s.ID, "Opponent", s.Player(style, side.Opponent())), 30)
}

// Narrate says who made a move, what it took and whether it gave check.
func (s *Scene) Narrate(style view.Style, ply int) string {
	return style.Narrate(s.Player(style, s.Course.PositionAt(ply).Turn()), s.Course, ply)
}

// Verdict says how a finished game ended.
func (s *Scene) Verdict(style view.Style) string {
	winner, decided := s.Winner()
	reason := text.New("reason-"+cmp.Or(s.Reason, "recorded"), "Loser", view.SideName(winner.Opponent()))
	if decided && s.Reason == game.Adjudicated && len(s.Moves) < 2 {
		reason = text.New("reason-forfeit", "Loser", view.SideName(winner.Opponent()))
	}
	switch {
	case decided && s.Assisted() && winner == s.Host:
		return style.Say("won-with-help", "Name", s.Player(style, winner), "Reason", reason)
	case decided:
		return style.Say("won", "Name", s.Player(style, winner), "Reason", reason)
	case s.Imported() && s.Result == game.NoResult:
		return style.Ruling(s.Course.Outcome())
	case s.Result == game.Drawn:
		return style.Say("drawn", "Reason", reason)
	}
	return style.Say("no-result", "Reason", reason)
}
