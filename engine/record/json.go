package record

import (
	"bytes"
	"encoding/json"
	"errors"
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
var jsonStart = regexp.MustCompile(`^\s*\{\s*"\w+" *: *(["\[{\d-]|null|true|false)`)

func isJSON(head []byte) bool { return jsonStart.Match(head[:min(len(head), 100)]) }

// moves returns the first list that the game has, and nil if it has none.
func (g *jsonGame) moves() []string {
	for _, list := range [][]string{g.ICCS, g.Chinese, g.WXF} {
		if list != nil {
			return list
		}
	}
	return nil
}

// jsonParser reads back what writeJSON wrote, as it is or as jq indents it.
// It works out again whatever follows from the start and the moves.
type jsonParser struct {
	lines *lineReader
	opts  ReadOptions
}

func (p *jsonParser) next() (*Record, error) {
	p.lines.startGame()
	object, line, err := p.gather()
	if err != nil {
		return nil, err
	}
	var game jsonGame
	if err := json.Unmarshal(object, &game); err != nil {
		return nil, &Error{Line: line, Err: damaged("not a game in JSON: %v", err)}
	}
	if game.moves() == nil {
		return nil, &Error{Line: line, Err: damaged(`a game in JSON needs its moves under "iccs", "chinese" or "wxf"`)}
	}
	d := draft{
		Record: Record{Event: game.Event, Site: game.Site, Date: game.Date, Red: game.Red, Black: game.Black},
		fen:    game.FEN, fenLine: line,
	}
	d.Result = parseResult(game.Result)
	for _, text := range game.moves() {
		d.addMove(&token{kind: moveToken, text: []rune(text)}, line)
	}
	return d.finish(p.opts)
}

// gather returns the next object's text, and the line on which it starts. An
// indented object ends where the next starts, so a damaged one hides no other.
func (p *jsonParser) gather() (object []byte, line int, err error) {
	var text string
	for text == "" {
		if text, err = p.lines.next(); err != nil {
			return nil, 0, err
		}
		text = strings.TrimSpace(text)
	}
	object, line = []byte(text), p.lines.number
	for indented := text == "{"; indented && !bytes.HasPrefix(p.lines.ahead(), []byte("{")); {
		if text, err = p.lines.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, 0, err
		}
		object = append(object, text...)
	}
	return object, line, nil
}
