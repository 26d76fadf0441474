package record

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"

	"xiangqibot/engine"
)

// jsonGame is one line of the JSON format.
type jsonGame struct {
	FEN      string         `json:"fen"`
	ICCS     []string       `json:"iccs"`
	Chinese  []string       `json:"chinese"`
	WXF      []string       `json:"wxf"`
	FinalFEN string         `json:"final_fen"`
	Result   string         `json:"result"`
	Verdict  engine.Verdict `json:"verdict"`
	Loser    string         `json:"loser"`
	Event    string         `json:"event,omitempty"`
	Site     string         `json:"site,omitempty"`
	Date     string         `json:"date,omitempty"`
	Red      string         `json:"red,omitempty"`
	Black    string         `json:"black,omitempty"`
}

func writeJSON(w io.Writer, r *Record) error {
	outcome := r.Game.Outcome()
	game := jsonGame{
		FEN: r.Game.Start().FEN(), FinalFEN: r.Game.Position().FEN(),
		ICCS: r.Game.Names(engine.ICCS), Chinese: r.Game.Names(engine.Chinese), WXF: r.Game.Names(engine.WXF),
		Result: r.result(), Verdict: outcome.Verdict,
		Event: r.Event, Site: r.Site, Date: r.Date, Red: r.Red, Black: r.Black,
	}
	if outcome.Decisive {
		game.Loser = outcome.Loser.String()
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(game)
}

// jsonStart tells an object from a PGN comment by its first key.
var jsonStart = regexp.MustCompile(`^\s*\{ *"\w+" *: *["\[]`)

func isJSON(head []byte) bool { return jsonStart.Match(head[:min(len(head), 100)]) }

// jsonParser reads back what writeJSON wrote. It takes the moves from "iccs"
// and works out again whatever follows from them.
type jsonParser struct{ lines *lineReader }

func (p *jsonParser) next() (*Record, error) {
	p.lines.startGame()
	var line string
	for strings.TrimSpace(line) == "" {
		var err error
		if line, err = p.lines.next(); err != nil {
			return nil, err
		}
	}
	var game jsonGame
	if err := json.Unmarshal([]byte(line), &game); err != nil {
		return nil, &Error{Line: p.lines.number, Err: damaged("not a game in JSON: %v", err)}
	}
	d := draft{
		Record: Record{Event: game.Event, Site: game.Site, Date: game.Date, Red: game.Red, Black: game.Black},
		fen:    game.FEN, fenLine: p.lines.number,
	}
	d.Result = parseResult(game.Result)
	for _, text := range game.ICCS {
		d.addMove(&token{kind: moveToken, text: []rune(text)}, p.lines.number)
	}
	return d.finish(ReadOptions{})
}
