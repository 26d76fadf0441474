package play

import (
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// adaptiveOpponent returns a member's adaptive opponent. A new one starts at the server's level.
func adaptiveOpponent(tx *store.Tx, memberID int64, server store.Server) (search.Adaptive, error) {
	opponent := search.Adaptive{Strength: float64(LevelOf(server))}
	err := tx.Row([]any{&opponent.Strength, &opponent.Games}, "SELECT strength, games FROM adaptive_opponents WHERE member_id = $1", memberID)
	return opponent.Within(levelRange(server)), store.UnlessMissing(err)
}

// meetAdaptive gives a new game the member's adaptive opponent, or one at a level that they have asked for.
func (a *Actor) meetAdaptive(g *Game, level int) error {
	if a.Server.Levels == NoOtherLevels {
		return text.Refuse("adaptive-not-allowed", "Usual", LevelOf(a.Server))
	}
	opponent, err := adaptiveOpponent(a.Tx, a.Member.ID, a.Server)
	if level != 0 {
		opponent.Strength = float64(level)
	}
	g.Strength = opponent.Strength
	g.Level, _ = opponent.Level()
	return err
}

// adapt moves an adaptive opponent after a result. One from an uneven start says
// nothing of the member's strength, and nor does a win or a draw with help.
func (a *Actor) adapt(g *Game) error {
	score := game.Points(g.Result, g.Host)
	if g.Strength == 0 || g.Result == game.NoResult || g.Course.Start() != engine.Start() || g.Assisted() && score > 0 {
		return nil
	}
	server, err := a.Tx.Server(g.ServerID)
	if err != nil {
		return err
	}
	opponent, err := adaptiveOpponent(a.Tx, g.CreatorID, server)
	if err != nil {
		return err
	}
	opponent.Strength = g.Strength
	opponent = opponent.After(score).Within(levelRange(server))
	g.NextStrength = opponent.Strength
	return a.Tx.Exec(`INSERT INTO adaptive_opponents VALUES ($1, $2, $3)
		ON CONFLICT (member_id) DO UPDATE SET strength = $2, games = $3`, g.CreatorID, opponent.Strength, opponent.Games)
}
