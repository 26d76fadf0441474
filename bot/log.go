package bot

import (
	"io"
	"log/slog"
	"os"
)

func newLog(config Config, out io.Writer) *slog.Logger {
	if out == nil {
		out = os.Stderr
	}
	out = scrubbingWriter{out, config.scrubber()}
	options := &slog.HandlerOptions{Level: config.Log.Level}
	if config.Log.JSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
