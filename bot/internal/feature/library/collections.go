package library

import (
	"context"
	"errors"
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/library/catalog"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// purgeJob deletes the rows of a collection that has been hidden.
const purgeJob = "library-purge"

const addedBytes = "SELECT SUM(bytes) FROM library_collections WHERE NOT own AND NOT removed AND "

// holding counts a private chat's collections as its member's.
var holding = command.Holding{
	Name:     "held-collections",
	OfMember: addedBytes + "server_id IN (SELECT id FROM servers WHERE owner_id = $1)",
	OfServer: addedBytes + "server_id = $1",
	Free: func(r *command.Request, _ bool) chat.Button {
		return overviewButton.New(r.Style.Say("held-collections"), button.None{})
	},
}

// overview says what the library holds and how to search it, and lets an admin remove what was added here.
func overview(r *command.Request) (command.Answer, error) {
	collections, err := catalog.Collections(r.Tx, r.Server.ID)
	if err != nil {
		return command.Answer{}, err
	}
	var (
		own, shared, total int64
		added              []string
		removals           []chat.Button
	)
	line := func(name string, games int64) string {
		if games == 0 {
			return ""
		}
		return "• " + text.Facts(name, r.Style.Say("library-games", "Count", games))
	}
	for _, c := range collections {
		switch {
		case c.Removed:
			continue
		case c.Own:
			own += c.Games
		case c.ServerID == catalog.Operator:
			shared += c.Games
		default:
			added = append(added, line(c.Name, c.Games))
			removals = append(removals, askRemoveButton.New(r.Style.Say("library-remove", "Name", c.Name), button.Subject{ID: c.ID}))
		}
		total += c.Games
	}
	contents := r.Style.Say("library-empty")
	if total > 0 {
		contents = text.Lines(r.Style.Say("library-size", "Count", total),
			line(r.Style.Say("library-shared"), shared), line(r.Style.Say("library-own"), own), text.Lines(added...))
	}
	draft := view.Note(text.Paragraphs(contents, r.Style.Say("library-how"), r.Style.Say("library-how-to-add")))
	if total > 0 {
		draft.Buttons = [][]chat.Button{{browse(r.Style)}}
	}
	if r.Admin {
		// Two groups that have merged may have more than the limit.
		draft.Buttons = append(draft.Buttons, view.Rows(removals[:min(len(removals), mostCollections)], 4, 1)...)
	}
	return command.Replace(draft), nil
}

func browse(style view.Style) chat.Button {
	return view.Styled(listButton.New(style.Say("library-browse"), savedSearch{}), chat.Primary)
}

func addedHere(r *command.Request, id int64) (catalog.Collection, error) {
	collections, err := catalog.Collections(r.Tx, r.Server.ID)
	if err != nil {
		return catalog.Collection{}, err
	}
	i := slices.IndexFunc(collections, func(c catalog.Collection) bool { return c.ID == id && c.AddedBy(r.Server.ID) })
	if i < 0 {
		return catalog.Collection{}, text.Refuse("library-collection-gone")
	}
	return collections[i], nil
}

func askRemove(r *command.Request, c catalog.Collection) (command.Answer, error) {
	draft := r.Note("library-ask-remove", "Name", c.Name, "Games", text.New("library-games", "Count", c.Games))
	yes := removeButton.New(r.Style.Say("library-confirm-remove"), button.Subject{ID: c.ID})
	return command.Replace(draft.Confirming(yes, overviewButton.New(r.Style.Say("button-back"), button.None{}))), nil
}

func remove(r *command.Request, c catalog.Collection) (command.Answer, error) {
	done := r.Note("library-removed", "Name", c.Name)
	done.Buttons = [][]chat.Button{{overviewButton.New(r.Style.Say("button-back"), button.None{})}}
	return command.Replace(done), discard(r.Change, c.ID)
}

func discard(c *job.Change, collectionID int64) error {
	return errors.Join(catalog.Hide(c.Tx, collectionID), c.Soon(purgeJob, collectionID))
}

func (f feature) purge(ctx context.Context, run job.Run) error {
	if err := catalog.Purge(ctx, f.DB, run.SubjectID); err != nil {
		return err
	}
	return f.DB.Write(ctx, func(tx *store.Tx) error { return job.Unschedule(tx, purgeJob, run.SubjectID) })
}

// removePrivateCollections removes those of the sender's private chat. What
// they added to a server is the server's.
func removePrivateCollections(r *command.Request) error {
	ids, err := store.Values[int64](r.Tx, `SELECT id FROM library_collections
		WHERE NOT own AND server_id IN (SELECT id FROM servers WHERE owner_id = $1)`, r.Member.ID)
	for _, id := range ids {
		err = errors.Join(err, discard(r.Change, id))
	}
	return err
}
