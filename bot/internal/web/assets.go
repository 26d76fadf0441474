package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzhttp"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// The bundle is committed, so that building the bot takes no Node.
//
//go:generate go run github.com/evanw/esbuild/cmd/esbuild@v0.28.2 page/main.ts page/page.css page/index.html page/icon.svg --outdir=dist --bundle --minify --target=es2020,safari15.4 --loader:.html=copy --loader:.svg=copy --loader:.ttf=file --asset-names=[name] --log-level=warning
//go:embed dist
var dist embed.FS

// assets serves the page's files. They are the same for everyone, and a browser asks each time whether they have changed.
func assets() http.Handler {
	files := map[string][]byte{}
	// Neither what is embedded nor a map of strings can fail.
	files["/words.json"], _ = json.Marshal(words())
	names, _ := fs.Glob(dist, "dist/*")
	for _, name := range names {
		files["/"+path.Base(name)], _ = dist.ReadFile(name)
	}
	files["/"] = files["/index.html"]
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, exists := files[r.URL.Path]
		if !exists {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, xxhash.Sum64(data)))
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(data))
	}))
}

// pageWords follow "page-" in the ids of the phrases that the page says by itself.
var pageWords = []string{
	"name", "expired", "not-yours", "too-many", "too-long", "offline", "not-sent", "crossed", "your-move", "in-check", "may-queue",
	"queued", "board", "moves", "graph", "empty", "more", "flip", "sound", "type", "send", "close", "save", "first", "previous", "next", "last", "remove",
	"first-mistake", "next-mistake",
}

// words returns those phrases in each language, with each piece's spoken name under its FEN letter.
func words() map[chat.Language]map[string]string {
	all := map[chat.Language]map[string]string{}
	start := engine.Start()
	letters := placing(start.Setup())
	for _, language := range text.Languages {
		style, said := view.Style{Printer: text.Printer{Language: language}}, map[string]string{}
		for _, word := range pageWords {
			said[word] = style.Say("page-" + word)
		}
		for i, point := range points {
			if piece, stands := start.At(point); stands {
				said[letters[i:i+1]] = view.SideName(piece.Side).Say(style.Printer) + " " + style.KindAt(start, point)
			}
		}
		all[language] = said
	}
	return all
}
