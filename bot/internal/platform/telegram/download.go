package telegram

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/scrub"
)

// picture returns a message's photo in its largest size, or a picture that was sent as a file, or nil.
func (p *Platform) picture(m *models.Message) *chat.Attachment {
	switch {
	case len(m.Photo) > 0:
		// The sizes are sorted by their bytes, which is not always by their pixels.
		largest := slices.MaxFunc(m.Photo, func(a, b models.PhotoSize) int { return a.Width*a.Height - b.Width*b.Height })
		return p.attachment(&models.Document{FileID: largest.FileID, FileSize: int64(largest.FileSize)})
	case m.Document != nil && m.Animation == nil && strings.HasPrefix(m.Document.MimeType, "image/"):
		return p.attachment(m.Document)
	}
	return nil
}

func (p *Platform) attachment(d *models.Document) *chat.Attachment {
	if d == nil {
		return nil
	}
	return &chat.Attachment{Name: d.FileName, Size: d.FileSize, Open: func(ctx context.Context) (io.ReadCloser, error) {
		file, err := p.download(ctx, d.FileID)
		if err != nil {
			return nil, p.explain(err)
		}
		return &scrubbedFile{file, p.secret}, nil
	}}
}

func (p *Platform) download(ctx context.Context, fileID string) (io.ReadCloser, error) {
	file, err := p.api.GetFile(ctx, &bot.GetFileParams{FileID: fileID})
	if err != nil {
		return nil, err
	}
	if filepath.IsAbs(file.FilePath) {
		return p.openLocal(filepath.Clean(file.FilePath))
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.api.FileDownloadLink(file), nil)
	if err != nil {
		return nil, err
	}
	return chat.Download(p.http, request)
}

// openLocal reads a file that a server run with --local has put on disk. Such a
// server keeps each bot's files in a folder named after its token, with another
// sign for the colon where the file system needs one.
func (p *Platform) openLocal(path string) (io.ReadCloser, error) {
	isBotFolder := func(folder string) bool {
		return strings.HasPrefix(folder, p.botID) && strings.HasSuffix(folder, p.secret)
	}
	if p.apiURL == defaultAPIURL || !slices.ContainsFunc(strings.Split(filepath.Dir(path), string(filepath.Separator)), isBotFolder) {
		return nil, errors.New("download: the file is outside the Bot API server's folder for this bot")
	}
	return os.Open(path)
}

// A scrubbedFile keeps the token, which is in a local file's path, out of
// errors met while reading.
type scrubbedFile struct {
	file   io.ReadCloser
	secret string
}

func (f *scrubbedFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, scrub.Error(err, f.secret)
}

func (f *scrubbedFile) Close() error { return scrub.Error(f.file.Close(), f.secret) }
