package command

import (
	"context"
	"io"
	"time"

	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	largestUploadMB = 4
	largestUpload   = largestUploadMB << 20
	downloadTime    = 30 * time.Second
	// importCost is what an import takes of the coaching quota, which is all that limits imports.
	importCost = time.Second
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
