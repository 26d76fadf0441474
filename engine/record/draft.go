package record

import (
	"cmp"
	"errors"
	"strings"

	"xiangqibot/engine"
	"xiangqibot/engine/internal/notation"
)

// A draft is a game as its text gives it. The moves are played only when all
// are known, because some can be read only in the light of the others.
type draft struct {
	Record
	title                string // stands in for a missing event
	fen                  string
	fenLine              int
	firstTag, firstLabel string // the next game is likely to start with the same
	tags                 int
	brokenTag            *Error // it may have been the FEN, so no move can be trusted
	moves                []writtenMove
	votes                [notation.Pinyin + 1]int // the moves that only one style can read
	numbered             bool                     // a move number has been seen
	closed               bool                     // a result or }END has ended the moves
	starred              bool                     // that was a *, and only comments have followed it
	fault                *Error                   // what stopped the reading of moves

	// doubtfulTitle is prose where moves were expected: it is numbered, or
	// follows the tags. It is a title only if round 1 or a tag comes after it.
	doubtfulTitle *Error
	// strayFEN is a board amid prose. It may be the start, unless one is given.
	strayFEN *Error
}

type writtenMove struct {
	text      string
	line      int
	algebraic bool // it has that shape; C2e2 has it and is ICCS too
	readable  bool // the engine can read it
	contested bool // it is both WXF and Vietnamese
}

// begun reports whether the draft is past its headers.
func (d *draft) begun() bool { return len(d.moves) > 0 || d.closed || d.fault != nil }

// exists reports whether there is anything to report, a game or a fault.
func (d *draft) exists() bool { return d.begun() || d.fen != "" || d.tags > 0 || d.strayFEN != nil }

// isFinishedPGN reports whether the draft has its result, and more tags than
// the FEN above a bare list.
func (d *draft) isFinishedPGN() bool { return d.closed && (d.tags > 1 || d.tags == 1 && d.fen == "") }

// set stores a header under its name in lower case.
func (d *draft) set(name, value string, line int) {
	value = strings.TrimSpace(value)
	if value == "" || value == "?" || value == "????.??.??" {
		return
	}
	switch name {
	case "event":
		d.Event = value
	case "title":
		d.title = value
	case "site", "place":
		d.Site = value
	case "date":
		d.Date = value
	case "red", "white":
		d.Red = value
	case "black":
		d.Black = value
	case "result":
		d.Result = parseResult(value)
	case "fen":
		d.fen, d.fenLine = value, line
	}
}

func (d *draft) fail(line int, text string, cause error) {
	if d.fault == nil {
		d.fault = &Error{Line: line, Text: text, Err: cause}
	}
}

func (d *draft) addMove(t *token, line int) {
	if d.fault != nil {
		return
	}
	text, readings := string(t.text), t.readings.All()
	if len(d.moves) == maxPlies {
		d.fail(line, text, tooLarge(maxPlies, "plies in a game"))
		return
	}
	if len(readings) == 1 {
		d.votes[readings[0].Style]++
	}
	d.moves = append(d.moves, writtenMove{
		text: text,
		line: line,
		algebraic: t.kind == algebraicToken ||
			len(text) == 4 && isDigit(rune(text[1])) && text[2] >= 'a' && algebraicShape.MatchString(text),
		readable:  t.kind == moveToken,
		contested: len(readings) > 1,
	})
}

// close ends the moves. A result in the headers outranks the one after them.
func (d *draft) close(result string) {
	d.closed = true
	if d.Result == "" || d.Result == unfinished {
		d.Result = result
	}
}

// header returns a record with all but its game.
func (d *draft) header() *Record {
	r := d.Record
	r.Event, r.Result = cmp.Or(r.Event, d.title), cmp.Or(r.Result, unfinished)
	return &r
}

func (d *draft) startingPosition(opts ReadOptions) (engine.Position, error) {
	if d.fen == "" {
		return opts.start(), nil
	}
	start, err := engine.ParseFEN(d.fen)
	if err != nil {
		return start, &Error{Line: d.fenLine, Text: d.fen, Err: err}
	}
	return start, nil
}

func (d *draft) finish(opts ReadOptions) (*Record, error) {
	if d.brokenTag != nil {
		return nil, d.brokenTag
	}
	if d.strayFEN != nil && d.fen == "" {
		return nil, d.strayFEN
	}
	start, err := d.startingPosition(opts)
	if err != nil {
		return nil, err
	}
	if d.doubtfulTitle != nil {
		d.moves, d.fault = nil, d.doubtfulTitle
	}
	record, err := d.play(start)
	switch {
	case err != nil:
		return nil, err
	case d.fault != nil:
		return nil, record.failAtNextPly(d.fault.Line, d.fault.Text, d.fault.Err)
	case !d.begun() && d.fen == "" && d.Result == "" && opts.Start == nil:
		return nil, &Error{Err: damaged("tags with neither a move nor a position")}
	}
	return record, nil
}

func (d *draft) play(start engine.Position) (*Record, error) {
	if !d.isAlgebraic() {
		return d.playWith(start, d.playWritten)
	}
	// Nothing says how ranks are numbered, so keep the way that reads further.
	firstRank := 0
	if strings.Contains(strings.ToLower(d.Site+d.Event), "pychess") {
		firstRank = 1
	}
	record, err := d.playWith(start, algebraicPlayer(firstRank))
	if err == nil {
		return record, nil
	}
	other, otherErr := d.playWith(start, algebraicPlayer(1-firstRank))
	if otherErr == nil || failedPly(otherErr) > failedPly(err) {
		return other, otherErr
	}
	return nil, err
}

func failedPly(err error) int {
	badGame, _ := errors.AsType[*Error](err)
	return badGame.Ply
}

// isAlgebraic goes by the majority. A lone word such as c4 is no game: it is
// refused just as when it is typed as a move.
func (d *draft) isAlgebraic() bool {
	lead := 0
	for _, m := range d.moves {
		if !m.readable {
			lead++
		} else if !m.algebraic {
			lead--
		}
	}
	return lead > 0 && (d.numbered || d.tags > 0 || len(d.moves) > 1)
}

type player func(*engine.Game, writtenMove) error

func (d *draft) playWith(start engine.Position, play player) (*Record, error) {
	record := d.header()
	record.Game = engine.NewGame(start)
	for _, m := range d.moves {
		if err := play(record.Game, m); err != nil {
			if refusal, ok := errors.AsType[*engine.MoveError](err); ok {
				refusal.Text = m.text
			}
			return nil, record.failAtNextPly(m.line, m.text, err)
		}
	}
	return record, nil
}

func algebraicPlayer(firstRank int) player {
	return func(game *engine.Game, m writtenMove) error {
		if m.algebraic {
			return playAlgebraic(game, m.text, firstRank)
		}
		return game.PlayText(m.text)
	}
}

// playWritten reads a move such as P5.4 in the notation of the other moves.
func (d *draft) playWritten(game *engine.Game, m writtenMove) error {
	if m.contested {
		readings := notation.Read(m.text)
		one, other := readings.All()[0], readings.All()[1]
		switch cmp.Compare(d.votes[one.Style], d.votes[other.Style]) {
		case 1:
			return game.PlayText(one.Unmistakable())
		case -1:
			return game.PlayText(other.Unmistakable())
		}
	}
	return game.PlayText(m.text)
}
