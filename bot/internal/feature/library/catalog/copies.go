package catalog

import (
	"strconv"

	"xiangqibot/store"
)

// Of a game's copies the first is kept, unless it names no player and a later
// one in the same load does. A game belongs only to the collection that brought
// it first, and goes when that is removed.

type storedCopy struct {
	digest, id, collectionID int64
	named                    bool
}

// sift returns the entries that the library lacks, or has a poorer copy of.
func (l *Loader) sift(tx *store.Tx, entries []*entry) (fresh []*entry, err error) {
	if len(entries) == 0 {
		return nil, nil
	}
	args := []any{l.ServerID}
	for _, e := range entries {
		args = append(args, e.digest)
	}
	// CROSS JOIN has SQLite start from the digests, however few segments it guesses there are.
	copies, err := store.Rows(tx, func(c *storedCopy) []any { return []any{&c.digest, &c.id, &c.collectionID, &c.named} },
		`SELECT digest, g.id, collection_id, named FROM library_games g CROSS JOIN library_segments s
		WHERE collection_id IN (`+seenBy+`) AND s.id = g.id / `+strconv.Itoa(segmentSize)+` AND digest IN (`+store.Parameters(2, len(entries))+")", args...)
	stored := make(map[int64]storedCopy, len(copies))
	for _, c := range copies {
		if !stored[c.digest].named {
			stored[c.digest] = c
		}
	}
	for _, e := range entries {
		if c, there := stored[e.digest]; !there || e.named && !c.named && c.collectionID == l.collectionID {
			e.replaces, fresh = c.id, append(fresh, e)
		}
	}
	return fresh, err
}

func withoutCopies(entries []*entry) (distinct []*entry) {
	places := make(map[int64]int, len(entries))
	for _, e := range entries {
		if i, seen := places[e.digest]; !seen {
			places[e.digest], distinct = len(distinct), append(distinct, e)
		} else if e.named && !distinct[i].named {
			distinct[i] = e
		}
	}
	return distinct
}
