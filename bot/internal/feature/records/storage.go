package records

import (
	"errors"
	"fmt"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

const (
	// rowBytes is about what a game takes beside its moves and its record, indexes included.
	rowBytes       = 1000
	storedPlyBytes = 21
	// largestWrite is how many bytes of games one write stores or deletes.
	largestWrite = 256 << 10
)

// The buttons that make room.
const (
	askThinButton       button.Kind[thinning] = "imports?"
	thinButton          button.Kind[thinning] = "imports"
	askThinServerButton button.Kind[thinning] = "all-imports?"
	thinServerButton    button.Kind[thinning] = "all-imports"
)

// A thinning names whose imports are to go, and the last game to go. MemberID is 0 for
// a server's imports, and LastGameID is 0 until the bot has asked.
type thinning struct{ MemberID, _, LastGameID int64 }

var (
	importBytes = fmt.Sprint(rowBytes, " + octet_length(moves) + COALESCE(octet_length(pgn), 0)")

	holdings = []command.Holding{
		{
			Name: "held-imports", Free: freeImports,
			OfMember: "SELECT SUM(" + importBytes + ") FROM " + importsWhere + "creator_id = $1",
			OfServer: "SELECT SUM(" + importBytes + ") FROM " + importsWhere + "server_id = $1",
		},
		{Name: "held-upload", OfMember: fmt.Sprint("SELECT SUM(", rowBytes, " + octet_length(moves) + octet_length(pgn)) FROM shelved_games WHERE member_id = $1")},
	}
)

const importsWhere = "games LEFT JOIN imported_records ON game_id = id WHERE kind = 'imported' AND "

func freeImports(r *command.Request, ofServer bool) chat.Button {
	if ofServer {
		return askThinServerButton.New(r.Style.Say("button-thin-imports"), thinning{})
	}
	return askThinButton.New(r.Style.Say("button-thin-imports"), thinning{MemberID: r.Member.ID})
}

// An imported game is listed by its number and its size.
type imported struct {
	id    int64
	bytes int
}

// pressedImports returns the games of the member or the server that a button is for, oldest first.
func pressedImports(r *command.Request) ([]imported, error) {
	owner, id := "creator_id = $1", r.Member.ID
	if r.Press.Is(askThinServerButton) || r.Press.Is(thinServerButton) {
		owner, id = "server_id = $1", r.Server.ID
	} else if thinButton.Of(r.Press).MemberID != r.Member.ID {
		return nil, text.Refuse("not-your-button")
	}
	return store.Rows(r.Tx, func(g *imported) []any { return []any{&g.id, &g.bytes} },
		"SELECT id, "+importBytes+" FROM "+importsWhere+owner+" ORDER BY id", id)
}

// askThin offers to delete the oldest imports, as many as take half the room.
func askThin(confirm button.Kind[thinning]) command.Step {
	return func(r *command.Request) (command.Answer, error) {
		games, err := pressedImports(r)
		if err != nil || len(games) == 0 {
			return command.Say(r.Note("imports-deleted", "Count", 0)), err
		}
		total, count, freed := 0, 0, 0
		for _, g := range games {
			total += g.bytes
		}
		for ; 2*freed < total; count++ {
			freed += games[count].bytes
		}
		last := games[count-1].id
		yes := confirm.New(r.Style.Say("button-delete-imports"), thinning{MemberID: confirm.Of(r.Press).MemberID, LastGameID: last})
		return command.Say(r.Note("confirm-thin-imports", "Count", count, "Total", len(games), "Game", last).Confirming(yes)), nil
	}
}

// thin deletes the imports up to the game that the button names, so a second tap deletes no more.
func thin(r *command.Request) (command.Answer, error) {
	games, err := pressedImports(r)
	last := thinButton.Of(r.Press).LastGameID
	games = slices.DeleteFunc(games, func(g imported) bool { return g.id > last })
	return command.Write(deleteFrom(games, 0)), err
}

func deleteFrom(games []imported, next int) command.Step {
	return func(r *command.Request) (command.Answer, error) {
		for size := 0; next < len(games); next++ {
			if size >= largestWrite {
				return command.Write(deleteFrom(games, next)), nil
			}
			size += games[next].bytes
			if err := deleteImports(r.Tx, "id = $1", games[next].id); err != nil {
				return command.Answer{}, err
			}
		}
		return command.Replace(r.Note("imports-deleted", "Count", len(games))), nil
	}
}

// deleteImports deletes the imported games that a condition selects, with their reviews.
func deleteImports(tx *store.Tx, where string, id int64) error {
	chosen := " FROM games WHERE kind = 'imported' AND " + where
	return errors.Join(tx.Exec("DELETE FROM cards WHERE kind = 'review' AND subject_id IN (SELECT id"+chosen+")", id), tx.Exec("DELETE"+chosen, id))
}

func forgetImports(r *command.Request) error {
	return deleteImports(r.Tx, "creator_id = $1", r.Member.ID)
}
