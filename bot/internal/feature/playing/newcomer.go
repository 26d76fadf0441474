package playing

import (
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// awaitsFirstMove reports whether a game against the bot waits for its member to begin.
func awaitsFirstMove(g *play.Game) bool {
	return g.AgainstBot() && g.State == game.Playing && !g.BotToMove() &&
		len(g.Moves) < 2 && len(g.Undone) == 0 && g.Lesson() == ""
}

// isFirstGame passes over games that were dropped without a move.
func isFirstGame(tx *store.Tx, g *play.Game) (bool, error) {
	return store.Value[bool](tx, "SELECT NOT EXISTS (SELECT 1 FROM games WHERE creator_id = $1 AND kind = 'bot' AND state <> 'cancelled' AND id < $2)",
		g.CreatorID, g.ID)
}

// welcomes reports whether a viewer is about to make the first move of a game that may be their first.
// A friend who has followed an invitation has seen nothing else of the bot.
func (c *card) welcomes(v view.Viewer) bool {
	return awaitsFirstMove(c.Game) || c.Private() && c.ToMove(v.MemberID) && len(c.Moves) < 2
}

func (c *card) howToMove(v view.Viewer) string {
	if !c.welcomes(v) || c.AgainstBot() && !c.firstGame {
		return ""
	}
	return v.Say("how-to-move", "Example", view.Example(v.Style, c.Course.Position()))
}

// newcomerButtons offer a gentler level and other pieces. They add no words to
// the card, and go with the member's first move.
func (c *card) newcomerButtons(v view.Viewer) (row []chat.Button) {
	if !c.welcomes(v) {
		return nil
	}
	style := v.Style
	gentlest := nearestAllowed(c.Server, search.MinLevel)
	if c.firstGame && c.Strength == 0 && c.Level == play.LevelOf(c.Server) && gentlest < c.Level {
		row = append(row, gentlestButton.New(style.Say("button-gentlest", "Level", gentlest), c.Subject()))
	}
	if c.firstGame || !style.ChosePieces() {
		row = append(row, style.OtherPieces(piecesButton.For(c.Subject()))...)
	}
	return row
}

// restartGently drops a game for the same one at the gentlest level.
func restartGently(r *command.Request, g *play.Game) (command.Answer, error) {
	side, err := g.CheckPlayer(r.Member.ID)
	if err != nil {
		return command.Answer{}, err
	}
	terms := play.BotTerms{Side: side, Level: nearestAllowed(r.Server, search.MinLevel), Handicap: g.Handicap, Time: g.Clock.TimeControl}
	if g.FromSetUp() {
		terms.Start = new(g.Course.Start())
	}
	return r.Started(r.Actor().PlayBot(terms))
}

func choosePieces(r *command.Request, g *play.Game) (command.Answer, error) {
	if _, plays := g.SideOf(r.Member.ID); !plays {
		return command.Answer{}, text.Refuse("not-your-game", "Game", g.ID)
	}
	return r.ShowGame(g), r.ChoosePieces(piecesButton.Of(r.Press))
}
