package view

import (
	"cmp"
	"strconv"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// ShelfPage is how many uploaded games are offered at a time.
const ShelfPage = 10

// shelfButton names the upload by its member and its time, so that it cannot pick from a later one.
func shelfButton(label string, action button.Action, g store.ShelvedGame, place int) chat.Button {
	payload := button.Payload{Action: action, Game: g.MemberID, Revision: g.UploadedAt.UnixMilli(), Argument: strconv.Itoa(place)}
	return chat.Button{Label: label, Payload: payload.String()}
}

// Shelf offers a page of an upload's games. A game beyond the page shows that there are more.
func Shelf(style Style, games []store.ShelvedGame) Draft {
	first := games[0]
	lines, menu := []string{style.Say("shelf")}, &chat.Menu{Prompt: style.Say("menu-shelf")}
	for _, g := range games[:min(len(games), ShelfPage)] {
		label := style.Say("shelf-game", "Place", g.Place, "Red", shelfName(g.Tags[TagRed]), "Black", shelfName(g.Tags[TagBlack]))
		if g.Fault != "" {
			label = "⚠️ " + label
		}
		length := style.Say("plies", "Count", plies(g))
		lines = append(lines, text.Facts(label, text.Quotable(g.Tags[TagEvent]), length, strings.Trim(g.Result, "*")))
		menu.Choices = append(menu.Choices, shelfButton(label, button.ShelfPick, g, g.Place))
	}
	var paging []chat.Button
	if first.Place > 1 {
		paging = append(paging, shelfButton("◀", button.ShelfPage, first, max(1, first.Place-ShelfPage)))
	}
	if len(games) > ShelfPage {
		paging = append(paging, shelfButton("▶", button.ShelfPage, first, first.Place+ShelfPage))
	}
	draft := Note(text.Lines(lines...))
	draft.Menu, draft.Buttons = menu, Rows(paging, 1, 2)
	return draft
}

// shelfName is short enough that a long name leaves room on a button for the other.
func shelfName(tag string) string { return cmp.Or(chat.Clip(text.Quotable(tag), 14), "?") }

// FaultyRecord says where an uploaded game goes wrong, and offers the moves up to there.
func FaultyRecord(style Style, g store.ShelvedGame) Draft {
	draft := Note(g.Fault)
	if count := plies(g); count > 0 {
		label := style.Say("button-import-part", "Count", count)
		draft.Buttons = [][]chat.Button{{styled(shelfButton(label, button.ShelfTake, g, g.Place), chat.Primary)}}
	}
	return draft
}

func plies(g store.ShelvedGame) int { return len(strings.Fields(g.Moves)) }
