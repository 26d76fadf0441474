package command

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// A Record is a game as one feature hands it to another.
type Record struct {
	// MainLine has the game's headers and moves, and may lack its comments and variations.
	MainLine *record.Record
	// Size is the number of bytes that Whole would have to read.
	Size int
	// Whole reads all of the record. It belongs in a step that only reads.
	Whole func() (*record.Record, error)
}

// A RecordSource returns one of a feature's games, if the sender may see it.
type RecordSource func(r *Request, id int64) (Record, error)

// Record returns a game from whichever feature has its source.
func (r *Request) Record(source string, id int64) (Record, error) {
	for _, f := range r.handler.features {
		if find := f.Records[source]; find != nil {
			return find(r, id)
		}
	}
	return Record{}, text.Refuse("unknown-button")
}

// A Commentary is a finished review, as other features show it. It leaves out what fair play forbids just now.
type Commentary interface {
	Marks() view.Marks
	// AddToReplay adds the evaluation, the best move and any reason to a replay's board after some plies.
	AddToReplay(tx *store.Tx, board *view.Board, ply int) error
	// AddToRecord adds marks, reasons and better lines to the game's record, and keeps what its author wrote.
	AddToRecord(*store.Tx, view.Style, *record.Record) error
}

// Commentary returns what [Feature.Commentary] does.
func (r *Request) Commentary(s *scene.Scene) (Commentary, error) {
	for _, f := range r.handler.features {
		if f.Commentary != nil {
			return f.Commentary(r.Tx, s)
		}
	}
	return nil, nil
}

// MarkedScene is [Request.LatestScene] with the marks of its moves, and its commentary if it has one.
func (r *Request) MarkedScene(offer button.Any) (*scene.Scene, Commentary, error) {
	s, err := r.LatestScene(offer)
	if err != nil {
		return nil, nil, err
	}
	commentary, err := r.Commentary(s)
	if commentary != nil {
		s.Marks = commentary.Marks()
	}
	return s, commentary, err
}

// Built returns the source of records that are built afresh and are small, so
// that nothing is gained by leaving their variations out.
func Built(build func(r *Request, id int64) (*record.Record, error)) RecordSource {
	return func(r *Request, id int64) (Record, error) {
		whole, err := build(r, id)
		return Record{MainLine: whole, Whole: func() (*record.Record, error) { return whole, nil }}, err
	}
}
