package play

import (
	"cmp"
	"errors"
	"fmt"

	"xiangqibot/store"
)

// A DamagedError names a stored game that cannot be played out.
type DamagedError struct {
	GameID int64
	Cause  error
}

func (e *DamagedError) Error() string {
	return fmt.Sprintf("game #%d is damaged: %v", e.GameID, e.Cause)
}

// A List is some games, in the order that they were asked for.
type List struct {
	Games []*Game
	// Damaged holds those that cannot be read.
	Damaged []*DamagedError
}

// A depth is how far a game is read.
type depth uint8

const (
	outlined depth = iota
	playedOut
	// salvaged keeps of a damaged game the moves that can still be played out.
	salvaged
)

// list reads the games that a WHERE clause selects.
func list(tx *store.Tx, depth depth, where string, args ...any) (found List, err error) {
	err = tx.Each(selectGames+"WHERE "+where, args, func(scan func(...any) error) error {
		r := row{Game: &Game{}}
		// The id comes first, so it is known even if a later column holds nonsense.
		fault := scan(r.selectedFields()...)
		if r.ID == 0 {
			return fault
		}
		switch {
		case fault != nil:
		case depth == outlined:
			fault = cmp.Or(r.decode(), r.setUp())
		case depth == playedOut:
			fault = cmp.Or(r.decode(), r.playOut())
		default:
			_, _ = r.decode(), r.playOut()
			r.Moves = r.Moves[:r.Course.Plies()]
		}
		if fault != nil {
			found.Damaged = append(found.Damaged, &DamagedError{r.ID, fault})
		} else {
			found.Games = append(found.Games, r.Game)
		}
		return nil
	})
	return found, err
}

func (l List) only(err error) (*Game, error) {
	switch {
	case err != nil:
		return nil, err
	case len(l.Damaged) > 0:
		return nil, l.Damaged[0]
	case len(l.Games) == 0:
		return nil, store.ErrNotFound
	}
	return l.Games[0], nil
}

const numbered = "id = $1"

// Load returns the game with a number.
func Load(tx *store.Tx, id int64) (*Game, error) {
	found, err := list(tx, playedOut, numbered, id)
	return found.only(err)
}

// Outline returns a game without playing it out, for a list. Its Course has the start, and no moves.
func Outline(tx *store.Tx, id int64) (*Game, error) {
	found, err := list(tx, outlined, numbered, id)
	return found.only(err)
}

// Salvage is [Load] for a game that is about to be ended. Of a damaged one it
// keeps the moves that can still be played out, and mends the rest of its row.
func Salvage(tx *store.Tx, id int64) (*Game, error) {
	if g, err := Load(tx, id); !errors.As(err, new(*DamagedError)) {
		return g, err
	}
	found, err := list(tx, salvaged, numbered, id)
	g, err := found.only(err)
	if err != nil {
		return nil, err
	}
	return g, tx.Exec("UPDATE games SET start_fen = $2, tags = CASE WHEN $3 THEN tags ELSE '' END WHERE id = $1", id, g.Course.Start().FEN(), g.Tags != nil)
}

// FindDamaged plays out every unfinished game, and returns the numbers of those that cannot be.
func FindDamaged(tx *store.Tx) (damaged []int64, err error) {
	ids, err := store.Values[int64](tx, "SELECT id FROM games WHERE state IN ('playing', 'challenge') ORDER BY id")
	for i := 0; i < len(ids) && err == nil; i++ {
		var found List
		if found, err = list(tx, playedOut, numbered, ids[i]); len(found.Damaged) > 0 {
			damaged = append(damaged, ids[i])
		}
	}
	return damaged, err
}
