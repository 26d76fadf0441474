package catalog

import (
	"cmp"
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"xiangqibot/engine"
	"xiangqibot/store"
)

// The index finds games by their terms: each position, and each token and pair
// of neighbouring tokens in the headers. A row for each term would have a load
// write all over the file. So games are indexed in segments, each with its terms
// spread over buckets: a load only appends, and a look-up reads one bucket of
// each segment.
//
// Only 38 bits of a term's hash are kept. With 250,000 games, about one search
// in 10,000 therefore lists a game that does not fit.
//
// All of these formats are stored, and so are the hashes behind them.
const (
	segmentSize = 256
	bucketCount = 256
	// A posting is 30 bits of a term's hash, its field in 2, and the game's place in the segment in 8.
	postingSize = 5
	// A summary is a date in 32 bits, a result in 8, and the first and last code of the opening in 16 each.
	summarySize = 9
)

// A field is where in a game a term stands. The first two are the players, by [engine.Side].
type field uint8

const (
	redField field = iota
	blackField
	otherField

	fieldMask = 3
)

// A term is a hash, whose lowest byte is its bucket. The next two bits are for a field.
type term uint64

func (t term) bucket() int     { return int(t % bucketCount) }
func (t term) tag() uint32     { return uint32(t / bucketCount) }
func (t term) in(f field) term { return t&^(fieldMask*bucketCount) | term(f)*bucketCount }

// PositionKey is the same for a position and its mirror image.
func PositionKey(p engine.Position) uint64 { return min(p.Key(), p.Mirrored().Key()) }

func textTerm(text string) term { return term(xxhash.Sum64String(text)) }
func memberTerm(id int64) term  { return textTerm("member:" + strconv.FormatInt(id, 10)) }

func pairTerms(tokens []string) (terms []term) {
	for i := 1; i < len(tokens); i++ {
		terms = append(terms, textTerm(tokens[i-1]+" "+tokens[i]))
	}
	return terms
}

// A Result is how a game ended.
type Result uint8

// The results. A game that has been taken out of its segment keeps its place there, with the result gone.
const (
	gone Result = iota
	RedWon
	Drawn
	BlackWon
	Unfinished
)

var results = map[string]Result{"1-0": RedWon, "1/2-1/2": Drawn, "0-1": BlackWon, "*": Unfinished}

// A Summary is what a search filters, sorts and counts by.
type Summary struct {
	Date    Date
	Opening Span
	Result  Result
}

func (s Summary) appendTo(data []byte) []byte {
	data = append(binary.BigEndian.AppendUint32(data, uint32(s.Date)), byte(s.Result))
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(data, s.Opening.first), s.Opening.last)
}

func readSummary(data []byte) Summary {
	opening := Span{binary.BigEndian.Uint16(data[5:]), binary.BigEndian.Uint16(data[7:])}
	return Summary{Date(binary.BigEndian.Uint32(data)), opening, Result(data[4])}
}

type segment struct {
	id        int64
	summaries []byte
}

func (s *segment) fields() []any { return []any{&s.id, &s.summaries} }
func (s *segment) games() int    { return len(s.summaries) / summarySize }

// segmentFor returns a collection's last segment if it has room for some games, or else a new one.
func segmentFor(tx *store.Tx, collectionID int64, games int) (s segment, err error) {
	err = tx.Row(s.fields(), "SELECT id, summaries FROM library_segments WHERE collection_id = $1 ORDER BY id DESC LIMIT 1", collectionID)
	if errors.Is(err, store.ErrNotFound) || err == nil && s.games()+games > segmentSize {
		s = segment{summaries: []byte{}}
		s.id, err = store.Value[int64](tx, "INSERT INTO library_segments (collection_id, summaries) VALUES ($1, $2) RETURNING id", collectionID, s.summaries)
	}
	return s, err
}

// insert stores up to a segment of games in a collection.
func insert(tx *store.Tx, collectionID int64, entries []*entry) error {
	if len(entries) == 0 {
		return nil
	}
	s, err := segmentFor(tx, collectionID, len(entries))
	if err != nil {
		return err
	}
	var (
		added [bucketCount][]byte
		bytes int
	)
	for _, e := range entries {
		for _, t := range e.terms {
			added[t.bucket()] = append(binary.BigEndian.AppendUint32(added[t.bucket()], t.tag()), byte(s.games()))
		}
		err := tx.Exec("INSERT INTO library_games VALUES ($1, $2, $3, $4, $5, $6, $7)",
			s.id*segmentSize+int64(s.games()), store.Null(&e.ownID), store.Null(&e.digest), e.named, e.headers, e.moves, e.pgn)
		if err != nil {
			return err
		}
		s.summaries, bytes = e.appendTo(s.summaries), bytes+e.size()
	}
	return errors.Join(
		addPostings(tx, s.id, &added),
		tx.Exec("UPDATE library_segments SET summaries = $2 WHERE id = $1", s.id, s.summaries),
		tx.Exec("UPDATE library_collections SET games = games + $2, bytes = bytes + $3 WHERE id = $1", collectionID, len(entries), bytes))
}

func addPostings(tx *store.Tx, segmentID int64, added *[bucketCount][]byte) error {
	var stored [bucketCount][]byte
	err := tx.Each("SELECT postings, bucket FROM library_buckets WHERE segment_id = $1", []any{segmentID}, func(scan func(...any) error) error {
		var (
			postings []byte
			bucket   uint8
		)
		err := scan(&postings, &bucket)
		stored[bucket] = postings
		return err
	})
	for bucket, postings := range added {
		if len(postings) > 0 && err == nil {
			err = tx.Exec("INSERT INTO library_buckets VALUES ($1, $2, $3) ON CONFLICT (segment_id, bucket) DO UPDATE SET postings = excluded.postings",
				segmentID, bucket, append(stored[bucket], postings...))
		}
	}
	return err
}

// drop takes one game out of the library. Its postings stay, and lead to nothing.
func drop(tx *store.Tx, id int64) error {
	var (
		s            segment
		collectionID int64
	)
	err := tx.Row(append(s.fields(), &collectionID), "SELECT id, summaries, collection_id FROM library_segments WHERE id = $1", id/segmentSize)
	if err != nil {
		return err
	}
	clear(s.summaries[id%segmentSize*summarySize:][:summarySize])
	return errors.Join(
		tx.Exec("DELETE FROM library_games WHERE id = $1", id),
		tx.Exec("UPDATE library_segments SET summaries = $2 WHERE id = $1", s.id, s.summaries),
		tx.Exec("UPDATE library_collections SET games = games - 1 WHERE id = $1", collectionID))
}

// An index is the segments that one server sees, within one transaction.
type index struct {
	tx       *store.Tx
	serverID int64
	segments []segment
	// slotsOf numbers the games from 0. It is by segment id.
	slotsOf map[int64]slotRange
	slots   int
}

type slotRange struct{ first, end int }

func openIndex(tx *store.Tx, serverID int64) (*index, error) {
	segments, err := store.Rows(tx, (*segment).fields, "SELECT id, summaries FROM library_segments WHERE collection_id IN ("+seenBy+")", serverID)
	x := &index{tx: tx, serverID: serverID, segments: segments, slotsOf: make(map[int64]slotRange, len(segments))}
	for _, s := range segments {
		x.slotsOf[s.id] = slotRange{x.slots, x.slots + s.games()}
		x.slots += s.games()
	}
	return x, err
}

// A fieldSet has a bit for each field.
type fieldSet uint8

const playerFields fieldSet = 1<<redField | 1<<blackField

// find returns, for each slot, the fields in which its game has a term. It gives
// the reader back afterwards, and passes over games added since the index was opened.
func (x *index) find(t term) ([]fieldSet, error) {
	found := make([]fieldSet, x.slots)
	err := x.tx.Each(`SELECT segment_id, postings FROM library_buckets WHERE bucket = $2
		AND segment_id IN (SELECT id FROM library_segments WHERE collection_id IN (`+seenBy+`))`,
		[]any{x.serverID, t.bucket()}, func(scan func(...any) error) error {
			var (
				segmentID int64
				postings  []byte
			)
			err := scan(&segmentID, &postings)
			slots := x.slotsOf[segmentID]
			for inSegment := found[slots.first:slots.end]; len(postings) >= postingSize; postings = postings[postingSize:] {
				if tag := binary.BigEndian.Uint32(postings); tag|fieldMask == t.tag()|fieldMask && int(postings[4]) < len(inSegment) {
					inSegment[postings[4]] |= 1 << (tag & fieldMask)
				}
			}
			return err
		})
	return found, cmp.Or(err, x.tx.Release())
}
