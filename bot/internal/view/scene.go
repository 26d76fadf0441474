package view

import (
	"regexp"
	"strconv"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// streakToSuggest is the run of wins or losses after which another level is suggested.
const streakToSuggest = 3

// A Scene is a game with all else that its card shows.
type Scene struct {
	*play.Game
	Server  store.Server
	Members [2]store.Member
	// Paused is set while fair play keeps the bot from answering.
	Paused bool

	timeLeft      time.Duration
	ratingChanges []store.RatingChange
	streak        int
}

// LoadScene gathers what a game's card shows.
func LoadScene(tx *store.Tx, g *play.Game, now time.Time) (*Scene, error) {
	s := &Scene{Game: g}
	var err error
	if s.Server, err = tx.Server(g.ServerID); err != nil {
		return nil, err
	}
	for side, id := range g.Players {
		if id == 0 {
			continue
		}
		if s.Members[side], err = tx.Member(id); err != nil {
			return nil, err
		}
	}
	switch over := g.State == store.Over; {
	case g.BotToMove():
		s.Paused, err = fairplay.MustWait(tx, g.CreatorID, g.Course.Position())
	case over && g.Kind == store.AgainstBot:
		var tally store.Tally
		tally, err = play.TallyOf(tx, g, g.CreatorID)
		s.streak = tally.Streak
	case over && g.Rated:
		s.ratingChanges, err = tx.RatingChanges(g.ID)
	case !over && g.Kind == store.BetweenMembers:
		s.timeLeft, err = play.TimeLeft(tx, g, now)
	}
	return s, err
}

// A Viewer is whom a scene is shown to.
type Viewer struct {
	Style
	Bottom engine.Side
	// memberID is 0 where a whole channel looks on.
	memberID int64
}

// Channel returns the viewer of the game's own card, whose board never turns.
func (s *Scene) Channel() Viewer {
	if s.Kind == store.AgainstBot {
		return Viewer{Style: SharedStyle(s.Members[s.CreatorSide()], s.Server), Bottom: s.CreatorSide()}
	}
	return Viewer{Style: ServerStyle(s.Server), Bottom: engine.Red}
}

// SeenBy returns a member as a viewer, at the bottom if they play.
func (s *Scene) SeenBy(memberID int64, style Style) Viewer {
	if side, plays := s.SideOf(memberID); plays {
		return Viewer{style, side, memberID}
	}
	return Viewer{style, s.Channel().Bottom, memberID}
}

// The keys of an imported game's tags.
const (
	TagEvent = "Event"
	TagSite  = "Site"
	TagDate  = "Date"
	TagRed   = "Red"
	TagBlack = "Black"
)

// player returns the name of whoever plays a side.
func (s *Scene) player(style Style, side engine.Side) string {
	switch {
	case s.Players[side] != 0:
		return style.memberName(s.Members[side])
	case s.Kind == store.AgainstBot:
		return style.Say("bot")
	case s.Kind == store.Imported:
		if name := text.Quotable(s.Tags[[]string{TagRed, TagBlack}[side]]); name != "" {
			return name
		}
		return sideName(side).Say(style.Printer)
	case s.InvitedHandle != "":
		return s.InvitedHandle
	}
	return "?"
}

// playerInFull is player with the bot's level.
func (s *Scene) playerInFull(style Style, side engine.Side) string {
	if s.Kind == store.AgainstBot && s.Players[side] == 0 {
		return style.Say("bot-at-level", "Level", LevelName(s.Level))
	}
	return s.player(style, side)
}

// Title names the game and its players.
func (s *Scene) Title(style Style) string {
	return style.Say("title", "Game", s.ID, "Red", s.playerInFull(style, engine.Red), "Black", s.playerInFull(style, engine.Black))
}

// titlePattern matches a title, which has this shape in every language.
var titlePattern = regexp.MustCompile(`(?m)^#(\d{1,15}) 🔴`)

// GameIn returns the number of the game that one of the bot's messages shows, or 0.
func GameIn(message string) (id int64) {
	if title := titlePattern.FindStringSubmatch(message); title != nil {
		id, _ = strconv.ParseInt(title[1], 10, 64)
	}
	return id
}

// Label names the game on a button, for one of its players.
func (s *Scene) Label(style Style, memberID int64) string {
	side, plays := s.SideOf(memberID)
	if !plays {
		side = s.CreatorSide().Opponent()
	}
	return chat.Clip(style.Say("game-label", "Game", s.ID, "Opponent", s.player(style, side.Opponent())), 30)
}

// Button returns a button that acts on the game as it stands.
func (s *Scene) Button(label string, action button.Action, argument string) chat.Button {
	payload := button.Payload{Action: action, Game: s.ID, Revision: s.Revision, Argument: argument}
	return chat.Button{Label: label, Payload: payload.String()}
}

// Round returns the number of the round that a ply belongs to, counting plies from 0.
func Round(game *engine.Game, ply int) int { return (ply+int(game.Start().Turn()))/2 + 1 }
