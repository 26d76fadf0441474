package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/engine/search"
)

// The limits of one game.
const (
	MostPlies     = 2000
	LargestGameKB = 2048
	// longestIndexed is how many characters of a header can be searched.
	longestIndexed = 100
)

// The refusals of a game that has been read.
var (
	ErrNoMoves  = errors.New("the game has no moves")
	ErrTooLong  = fmt.Errorf("the game has more than %d plies", MostPlies)
	ErrTooLarge = fmt.Errorf("the game takes more than %d KB with its comments", LargestGameKB)
)

// An entry is a game made ready to be stored, outside any transaction.
type entry struct {
	Summary
	game *engine.Game
	// texts are by field.
	texts [3][]string
	terms []term

	ownID int64

	digest int64
	// named is set if the record names a player.
	named      bool
	headers    string
	moves, pgn []byte
	// replaces is the id of a poorer copy.
	replaces int64
}

func (e *entry) size() int { return len(e.headers) + len(e.moves) + len(e.pgn) }

func newEntry(game *engine.Game, result string) *entry {
	return &entry{Summary: Summary{Result: cmp.Or(results[result], Unfinished)}, game: game}
}

// findTerms is most of the work, so it is put off until a game is known to be new.
func (e *entry) findTerms() {
	e.terms = slices.Grow(e.terms, 2*e.game.Plies())
	for ply := range e.game.Plies() + 1 {
		e.terms = append(e.terms, term(PositionKey(e.game.PositionAt(ply))).in(otherField))
	}
	for f, texts := range e.texts {
		for _, text := range slices.Compact(texts) {
			all := tokens(fold(chat.Clip(text, longestIndexed)))
			for _, token := range all {
				e.terms = append(e.terms, textTerm(token).in(field(f)))
			}
			for _, pair := range pairTerms(all) {
				e.terms = append(e.terms, pair.in(field(f)))
			}
		}
	}
	slices.Sort(e.terms)
	e.terms = slices.Compact(e.terms)
}

// entryOf prepares a record. origin is the collection's name, then the folders
// and the file that it came from: a classic is often known by nothing else.
func entryOf(r *record.Record, origin []string) (*entry, error) {
	switch {
	case r.Game.Plies() > MostPlies:
		return nil, ErrTooLong
	case r.Game.Plies() == 0 && r.Game.Start() == engine.Start():
		return nil, ErrNoMoves
	}
	e, h := newEntry(r.Game, r.Result), headersOf(r)
	e.named = h.Red != "" || h.Black != ""
	e.Date = dateIn(fold(h.Date), fold(h.Event))
	if e.Opening, _ = parseSpan(fold(strings.TrimSpace(r.Tags["ECCO"]))); e.Opening == (Span{}) {
		e.Opening = spanOf(search.OpeningOf(r.Game))
	}
	others := []string{h.Event, h.Title, h.Site, r.Tags["RedTeam"], r.Tags["BlackTeam"]}
	if !e.named {
		others = append(others, origin...)
	}
	e.texts = [...][]string{redField: {h.Red}, blackField: {h.Black}, otherField: others}

	notes := notesOf(r.Node(nil), nil)
	e.digest = digestOf(r, e, notes)
	if !e.named && h.Event == "" && h.Title == "" {
		h.Title = origin[len(origin)-1]
	}
	headers, err := json.Marshal(h)
	if e.headers, e.moves = string(headers), packMoves(r.Game.Moves()); len(notes) > 0 && err == nil {
		var pgn bytes.Buffer
		err = record.Write(&pgn, r, record.PGN)
		e.pgn = pgn.Bytes()
	}
	if err == nil && e.size() > LargestGameKB<<10 {
		err = ErrTooLarge
	}
	return e, err
}

// notesOf appends all that a tree has besides its first line of moves.
func notesOf(node *record.Node, notes []byte) []byte {
	for ply := 0; ; ply++ {
		next := node.Next()
		if node.Intro != "" || node.Comment != "" || len(node.Marks) > 0 || len(next) > 1 {
			notes = fmt.Appendf(notes, "%d %q %q %d", ply, node.Intro, node.Comment, node.Marks)
		}
		if len(next) == 0 {
			return notes
		}
		for _, other := range next[1:] {
			for line := []*record.Node{other}; len(line) > 0; line = line[0].Next() {
				notes = append(notes, line[0].Move().String()...)
			}
			notes = notesOf(other, notes)
		}
		node = next[0]
	}
}

// digestOf hashes a game's moves and notes, since the headers of its copies seldom agree.
// Short games do recur, so their digest also has the date and the players, or else the
// title. Only the end of a player's name counts, since a team may stand before it.
func digestOf(r *record.Record, e *entry, notes []byte) int64 {
	const recurringPlies = 40
	data := fmt.Appendf(nil, "%d %s %s", r.Game.Start().Key(), packMoves(r.Game.Moves()), notes)
	if r.Game.Plies() < recurringPlies {
		data = fmt.Appendf(data, " %d", e.Date)
		for _, name := range []string{r.Red, r.Black} {
			all := tokens(fold(name))
			data = fmt.Appendf(data, " %q", all[max(len(all)-2, 0):])
		}
		if !e.named {
			data = append(data, squeeze(cmp.Or(r.Title, r.Event))...)
		}
	}
	return int64(xxhash.Sum64(data))
}
