// Package library is /library: searching collections of games and the server's
// own, adding and removing a server's collections, and guessing a game's moves.
// Package catalog stores and finds the games.
package library

import (
	_ "embed"
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/feature/library/catalog"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

// The sources of records: the loaded games, and those played here.
const (
	librarySource = "library"
	gameSource    = "game"
)

const (
	listButton   button.Kind[savedSearch] = "lib"
	pickButton   button.Kind[savedSearch] = "lib?" // the list, to pick a game to guess
	playerButton button.Kind[savedSearch] = "lib@"

	overviewButton  button.Kind[button.None] = "lib-home"
	askRemoveButton button.Plain             = "lib-remove?" // on a collection
	removeButton    button.Plain             = "lib-remove"
)

var queryOption = command.Option{Option: chat.Option{Name: "query"}, Rest: true}

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services, exercises *exercise.Set) command.Feature {
	addGuessings(exercises)
	f := feature{services}
	return command.Feature{
		Commands: []command.Command{{
			Name: "library", Works: hasGames, Action: command.Action{Run: f.open, Access: command.AdminsSeeMore}, Audience: chat.Asker,
			Options: []command.Option{queryOption, command.FENOption, command.FileOption},
		}},
		Buttons: map[button.Any]command.Action{
			button.Reached:  command.Reads(reached),
			listButton:      command.Reads(pressList(listButton)),
			pickButton:      command.Reads(pressList(pickButton)),
			playerButton:    command.Reads(pressPlayer),
			overviewButton:  {Run: overview, Access: command.AdminsSeeMore},
			askRemoveButton: {Run: command.OnSubject(addedHere, askRemove), Access: command.Admins},
			removeButton:    {Run: command.OnSubject(addedHere, remove), Access: command.Admins, Writes: true},
			button.Guess:    command.Reads(startGuessing),
		},
		Jobs:     map[string]job.Func{indexJob: f.indexOwnGames, purgeJob: f.purge},
		Holdings: []command.Holding{holding},
		Records:  map[string]command.RecordSource{librarySource: recordOf},
		OnGame:   noteEnd,
		Forget: command.Forget{
			First:   removePrivateCollections,
			Deletes: []string{"library_members.member_id", "library_searches.member_id", "library_guesses.member_id"},
		},
	}
}

func hasGames(r *command.Request) (bool, error) {
	collections, err := catalog.Collections(r.Tx, r.Server.ID)
	return slices.ContainsFunc(collections, func(c catalog.Collection) bool { return c.Games > 0 && !c.Removed }), err
}

func (f feature) open(r *command.Request) (command.Answer, error) {
	switch {
	case r.Anonymous:
		return command.Answer{}, text.Refuse("anonymous")
	case r.Attachment != nil:
		return f.add(r)
	}
	typed, err := typedSearch(r)
	switch {
	case err != nil:
		return command.Answer{}, err
	case typed == "":
		return overview(r)
	}
	return list(r, typed, 0, listButton)
}

func recordOf(r *command.Request, id int64) (found command.Record, err error) {
	g, err := catalog.Find(r.Tx, r.Server.ID, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return found, text.Refuse("library-game-gone")
	case err != nil:
		return found, err
	case g.OwnID != 0:
		return r.Record(gameSource, g.OwnID)
	}
	found.Size, found.Whole = g.Size(), func() (*record.Record, error) { return g.Whole(r.Tx) }
	found.MainLine, err = g.MainLine(r.Tx)
	return found, err
}

// mainLine returns the headers and the moves of any feature's record.
func mainLine(r *command.Request, source string, id int64) (*record.Record, error) {
	found, err := r.Record(source, id)
	return found.MainLine, err
}
