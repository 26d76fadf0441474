package command

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

const (
	largestUploadMB = 4
	largestUpload   = largestUploadMB << 20
	downloadTime    = 30 * time.Second
	// mostShelved is a hundred pages to pick from.
	mostShelved   = 1000
	longestImport = 2000
	// importCost is what an import takes of the coaching quota, which is all that limits imports.
	importCost = time.Second

	// shelfJob clears a member's upload away. Its subject is the member.
	shelfJob  = "shelf"
	shelfLife = text.Day
)

func (c *call) importRecord() (answer, error) {
	switch {
	case c.Attachment == nil && c.args[textOption.Name] == "":
		return say(c.note("import-how")), nil
	case c.Attachment != nil && c.Attachment.Size > largestUpload:
		return answer{}, text.Refuse("upload-too-large", "MB", largestUploadMB)
	}
	return afterwards(false, func(ctx context.Context) (answer, error) {
		games, err := c.readUpload(ctx)
		if err != nil {
			return answer{}, err
		}
		return c.resume(ctx, func() (answer, error) { return c.offerGames(games) })
	}), c.charge(importCost)
}

func (c *call) readUpload(ctx context.Context) ([]store.ShelvedGame, error) {
	release, err := c.takeWorkbench(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	source := []byte(c.args[textOption.Name])
	if c.Attachment != nil {
		if source, err = c.download(ctx); err != nil {
			c.Log.Warn("an attachment was not fetched", "platform", c.Platform, "error", err)
			return nil, text.Refuse("download-failed")
		}
	}
	if len(source) > largestUpload {
		return nil, text.Refuse("upload-too-large", "MB", largestUploadMB)
	}
	return readGames(c.Style, source)
}

func (c *call) download(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	file, err := c.Attachment.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, largestUpload+1))
}

// readGames keeps the bad games of an upload beside the good, each with its fault.
func readGames(style view.Style, source []byte) ([]store.ShelvedGame, error) {
	var games []store.ShelvedGame
	reader := record.NewReader(bytes.NewReader(source), record.ReadOptions{})
	for {
		read, err := reader.Next()
		fault, faulty := errors.AsType[*record.Error](err)
		switch {
		case errors.Is(err, io.EOF) && len(games) > 0:
			return games, nil
		case err != nil && !faulty:
			return nil, &text.Refusal{Phrase: recordFault(style, err, nil)}
		case len(games) == mostShelved:
			return nil, text.Refuse("too-many-games-in-file", "Count", mostShelved)
		case faulty:
			read = fault.Partial
		}
		game := shelved(read, len(games)+1)
		if faulty {
			game.Fault, game.Result = placedFault(style, fault), "*"
		} else if read.Game.Plies() > longestImport {
			game.Fault, game.Result = style.Say("game-too-long", "Count", longestImport), "*"
		}
		games = append(games, game)
	}
}

func shelved(read *record.Record, place int) store.ShelvedGame {
	game := store.ShelvedGame{Place: place}
	if read == nil {
		return game
	}
	game.StartFEN, game.Result, game.Tags = read.Game.Start().FEN(), read.Result, map[string]string{}
	for tag, value := range map[string]string{
		view.TagEvent: read.Event, view.TagSite: read.Site, view.TagDate: read.Date, view.TagRed: read.Red, view.TagBlack: read.Black,
	} {
		if value != "" {
			game.Tags[tag] = text.Clip(value, 200)
		}
	}
	var moves []string
	for _, move := range read.Game.Moves()[:min(read.Game.Plies(), longestImport)] {
		moves = append(moves, move.String())
	}
	game.Moves = strings.Join(moves, " ")
	return game
}

func placedFault(style view.Style, fault *record.Error) string {
	cause := recordFault(style, fault.Err, fault.Partial)
	if fault.Ply == 0 {
		return style.Say("record-fault", "Game", fault.Game, "Cause", cause)
	}
	return style.Say("record-fault-at", "Game", fault.Game, "Ply", fault.Ply, "Cause", cause)
}

func recordFault(style view.Style, err error, before *record.Record) text.Phrase {
	if refusal, ok := errors.AsType[*engine.MoveError](err); ok && before != nil {
		if refusal.Problem == engine.Illegal {
			return moveRefusal(style, before.Game.Position(), refusal).Phrase
		}
		return text.New("record-"+string(refusal.Problem), "Text", text.Quotable(refusal.Text))
	}
	if refusal, ok := errors.AsType[*engine.FENError](err); ok {
		return text.New("bad-fen", "Reason", text.New("fen-"+string(refusal.Fault)))
	}
	switch {
	case errors.Is(err, record.ErrNoGame):
		return text.New("record-has-no-game")
	case errors.Is(err, record.ErrTooLarge):
		return text.New("record-too-large")
	}
	return text.New("record-damaged")
}

// offerGames imports a lone sound game at once, and shelves anything else for the member to decide.
func (c *call) offerGames(games []store.ShelvedGame) (answer, error) {
	if len(games) == 1 && games[0].Fault == "" {
		return c.take(games[0])
	}
	for i := range games {
		games[i].MemberID, games[i].UploadedAt = c.MemberID, c.Desk.Now
	}
	clearing := store.Job{Kind: shelfJob, SubjectID: c.MemberID, Platform: c.Platform, DueAt: c.Desk.Now.Add(shelfLife)}
	if err := errors.Join(c.Tx.Shelve(c.MemberID, games), c.Tx.Schedule(clearing)); err != nil {
		return answer{}, err
	}
	if len(games) == 1 {
		return say(view.FaultyRecord(c.Style, games[0])), nil
	}
	return say(view.Shelf(c.Style, games)), nil
}

func (c *call) take(game store.ShelvedGame) (answer, error) {
	g, err := c.Import(game)
	if err != nil {
		return answer{}, err
	}
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	return say(scene.Replay(view.Viewer{Style: c.publicStyle()}, len(g.Moves))), nil
}

func (c *call) pressShelf() (answer, error) {
	if c.press.Game != c.MemberID {
		return answer{}, text.Refuse("not-your-button")
	}
	place, _ := strconv.Atoi(c.press.Argument)
	games, err := c.Tx.Shelf(c.MemberID, min(max(place, 1), mostShelved), view.ShelfPage+1)
	switch {
	case err != nil:
		return answer{}, err
	case len(games) == 0 || games[0].UploadedAt.UnixMilli() != c.press.Revision:
		return answer{}, text.Refuse("upload-is-gone")
	case c.press.Action == button.ShelfPage:
		return replace(view.Shelf(c.Style, games)), nil
	case games[0].StartFEN == "", games[0].Fault != "" && c.press.Action == button.ShelfPick:
		return say(view.FaultyRecord(c.Style, games[0])), nil
	}
	if err := c.charge(importCost); err != nil {
		return answer{}, err
	}
	return c.take(games[0])
}

func (h *Handler) clearShelf(ctx context.Context, job store.Job) error {
	return h.DB.Write(ctx, func(tx *store.Tx) error {
		games, err := tx.Shelf(job.SubjectID, 1, 1)
		if err != nil {
			return err
		}
		if len(games) > 0 && h.Now().Before(games[0].UploadedAt.Add(shelfLife)) {
			job.DueAt = games[0].UploadedAt.Add(shelfLife)
			return tx.Schedule(job)
		}
		return errors.Join(tx.Shelve(job.SubjectID, nil), tx.Unschedule(shelfJob, job.SubjectID))
	})
}

// looksLikeRecord reports whether pasted text holds a game of at least two moves.
func looksLikeRecord(pasted string) bool {
	read, err := record.NewReader(strings.NewReader(pasted), record.ReadOptions{}).Next()
	if fault, ok := errors.AsType[*record.Error](err); ok {
		read = fault.Partial
	}
	return read != nil && read.Game.Plies() >= 2
}
