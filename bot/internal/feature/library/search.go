package library

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/library/catalog"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	longestSearch = 300
	// longestCarried is the longest search that a button holds itself. It leaves room for the words that a player's page adds.
	longestCarried = 29
	// searchesKept is how many longer ones are stored for each member. The buttons of an older one stop working.
	searchesKept = 20
)

var (
	// These keep their accents, since Mỹ is a name.
	wordsForMe = strings.Fields("me my mine 我 我的 tôi")
	fenFirst   = command.Command{Options: []command.Option{command.FENOption, queryOption}}
)

// typedSearch returns a command's search as one line, with any position first.
func typedSearch(r *command.Request) (string, error) {
	typed, args := r.Args[queryOption.Name], command.Args{}
	if fen, given := r.Args[command.FENOption.Name]; fen == "1/2-1/2" {
		typed = fen + " " + typed
	} else if given {
		args[command.FENOption.Name] = fen
	}
	words := strings.FieldsFunc(typed, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
	// A FEN may also stand among the words, where a date or a result has fewer slashes.
	if i := slices.IndexFunc(words, func(w string) bool { return strings.Count(w, "/") > 2 }); i >= 0 && len(args) == 0 {
		var err error
		if args, err = fenFirst.Read(nil, strings.Join(words[i:], " ")); err != nil {
			return "", err
		}
		words = append(words[:i], strings.Fields(args[queryOption.Name])...)
	}
	for i, word := range words {
		if slices.Contains(wordsForMe, strings.ToLower(norm.NFKC.String(word))) {
			words[i] = catalog.AsName(text.Quotable(r.Member.Name))
		}
	}
	if named := r.Mentioned; named != nil {
		words = slices.Insert(words, 0, catalog.AsName(text.Quotable(cmp.Or(named.Name, named.Handle))))
	}
	position, err := args.Position()
	if err != nil {
		return "", err
	} else if position != nil {
		words = slices.Insert(words, 0, catalog.PositionWord(catalog.PositionKey(*position)))
	}
	return strings.ToValidUTF8(strings.Join(words, " "), ""), nil
}

func reached(r *command.Request) (command.Answer, error) {
	return list(r, catalog.PositionWord(uint64(button.Reached.Of(r.Press))), 0, listButton)
}

// find refuses a search that finds nothing.
func find(r *command.Request, typed string) (hits catalog.Hits, err error) {
	if err = catalog.ErrTooManyTerms; chat.Length(typed) <= longestSearch {
		hits, err = catalog.Search(r.Tx, r.Server.ID, typed)
	}
	_, words := catalog.CutPosition(typed)
	switch {
	case errors.Is(err, catalog.ErrTooManyTerms):
		return nil, text.Refuse("library-search-too-long", "Most", catalog.MostTerms)
	case errors.Is(err, catalog.ErrNoPlayer):
		return nil, text.Refuse("library-needs-player")
	case len(hits) > 0 || err != nil && !errors.Is(err, catalog.ErrNoWords):
		return hits, err
	case typed == "":
		return nil, text.Refuse("library-empty")
	case words == "":
		return nil, text.Refuse("library-not-reached")
	}
	return nil, text.Refuse("library-nothing-found", "Text", describe(r.Style, typed))
}

// describe words a search.
func describe(style view.Style, typed string) string {
	key, words := catalog.CutPosition(typed)
	words = strings.ReplaceAll(words, " "+catalog.OnePlayer, "")
	if key != 0 {
		return text.Facts(style.Say("library-position"), text.Quotable(words))
	}
	return cmp.Or(text.Quotable(words), style.Say("library-everything"))
}

// A savedSearch is a page of a search, as buttons carry it. A long search is a row
// of library_searches, and then Typed has only the words that narrow it.
type savedSearch struct {
	Page  int
	RowID int64
	Typed string
}

func (s savedSearch) at(page int) savedSearch { return savedSearch{page, s.RowID, s.Typed} }

// withSaved answers with a message whose buttons carry a search. It takes the
// place of the pressed one if that is the library's.
func withSaved(r *command.Request, typed string, draft func(savedSearch) view.Draft) (command.Answer, error) {
	replace := r.Pressed() && !r.Press.Is(button.Reached)
	answer := func(s savedSearch) command.Answer {
		a := command.Say(draft(s))
		a.Replace = replace
		return a
	}
	if len(typed) <= longestCarried {
		return answer(savedSearch{Typed: typed}), nil
	}
	id, err := store.Value[int64](r.Tx, "SELECT id FROM library_searches WHERE member_id = $1 AND server_id = $2 AND typed = $3", r.Member.ID, r.Server.ID, typed)
	if !errors.Is(err, store.ErrNotFound) {
		return answer(savedSearch{RowID: id}), err
	}
	return command.Write(func(r *command.Request) (command.Answer, error) {
		id, err := store.Value[int64](r.Tx, "INSERT INTO library_searches (member_id, server_id, typed) VALUES ($1, $2, $3) RETURNING id", r.Member.ID, r.Server.ID, typed)
		if err != nil {
			return command.Answer{}, err
		}
		return answer(savedSearch{RowID: id}), r.Tx.Exec(`DELETE FROM library_searches WHERE member_id = $1
			AND id NOT IN (SELECT id FROM library_searches WHERE member_id = $1 ORDER BY id DESC LIMIT $2)`, r.Member.ID, searchesKept)
	}), nil
}

// pressedSearch returns the search that the pressed button carries.
func pressedSearch(r *command.Request) (string, error) {
	s := listButton.Of(r.Press)
	if s.RowID == 0 {
		return s.Typed, nil
	}
	typed, err := store.Value[string](r.Tx, "SELECT typed FROM library_searches WHERE id = $1 AND (server_id = $2 OR member_id = $3)", s.RowID, r.Server.ID, r.Member.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = text.Refuse("library-search-expired")
	}
	return strings.TrimSpace(typed + " " + s.Typed), err
}
