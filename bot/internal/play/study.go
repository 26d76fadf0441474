package play

import (
	"errors"
	"maps"
	"slices"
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
// players and no card. The same record twice running, as by a double tap, is one game.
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
	switch last, err := d.Tx.LastGame(d.Member.ID, d.Channel.ID); {
	case err == nil && sameRecord(last, g.Game):
		g.ID, g.CreatedAt = last.ID, last.CreatedAt
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return nil, err
	}
	return g, d.Tx.Save(&g.Game)
}

func sameRecord(a, b store.Game) bool {
	return a.Kind == b.Kind && a.StartFEN == b.StartFEN && a.Result == b.Result && maps.Equal(a.Tags, b.Tags) &&
		slices.EqualFunc(a.Moves, b.Moves, func(a, b store.Move) bool { return a.ICCS == b.ICCS })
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
