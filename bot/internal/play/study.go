package play

import (
	"strings"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// LessonTag is the tag that names the textbook ending which a game practises.
const LessonTag = "Lesson"

// lessonLevel defends by the endgame tables, and is never handed to an outside engine.
const lessonLevel = search.MaxLevel - 1

// Import keeps a game from a member's record, to replay and review. It has no
// players and no card.
func (d *Desk) Import(record store.ShelvedGame) (*Game, error) {
	start, err := engine.ParseFEN(record.StartFEN)
	if err != nil {
		return nil, err
	}
	g := d.newGame(store.Imported, store.Over, start)
	for iccs := range strings.FieldsSeq(record.Moves) {
		g.Moves = append(g.Moves, store.Move{ICCS: iccs, At: d.Now})
	}
	if err := g.advance(g.Moves); err != nil {
		return nil, err
	}
	g.Tags, g.Result, g.UpdatedAt = record.Tags, record.Result, d.Now
	if outcome := g.Course.Outcome(); outcome.Decisive && g.Result == victoryOf(outcome.Loser.Opponent()) {
		g.Reason = string(outcome.Verdict)
	}
	return g, d.Tx.Save(&g.Game)
}

// Practise starts a game in which the member must win a textbook ending.
func (d *Desk) Practise(lessonID string, start engine.Position) (*Game, error) {
	for _, check := range []func() error{d.checkChannel, d.clearBoard, d.checkRoom} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	if err := fairplay.Check(d.Tx, start); err != nil {
		return nil, err
	}
	g := d.newGame(store.AgainstBot, store.Playing, start)
	g.Players[start.Turn()], g.Level = d.Member.ID, lessonLevel
	g.Tags = map[string]string{LessonTag: lessonID}
	return g, d.save(g, "")
}

// NoteHint marks a game as played with help. The board is unchanged, so its
// buttons stay good.
func (d *Desk) NoteHint(g *Game) error {
	g.Hints++
	return d.Tx.Save(&g.Game)
}
