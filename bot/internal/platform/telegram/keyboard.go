package telegram

import (
	"slices"

	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

// A keyboard row on a phone holds about rowWidth Latin letters, of which each
// button's margins take two.
const (
	rowWidth     = 40
	buttonMargin = 2
	maxColumns   = 8
)

var buttonStyles = map[chat.Style]string{chat.Primary: "primary", chat.Danger: "danger"}

// keyboard is nil for a message without buttons, which on an edit removes them.
func keyboard(m chat.Message) *models.InlineKeyboardMarkup {
	var rows [][]models.InlineKeyboardButton
	if m.Menu != nil {
		rows = menuRows(m.Menu)
	}
	for rest := m.Buttons; len(rest) > 0; {
		if n := listRows(rest); n > 1 {
			rows, rest = append(rows, flow(slices.Concat(rest[:n]...))...), rest[n:]
		} else {
			rows, rest = append(rows, grid(rest[0])...), rest[1:]
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return &models.InlineKeyboardMarkup{InlineKeyboard: rows}
}

func menuRows(menu *chat.Menu) (rows [][]models.InlineKeyboardButton) {
	rest := menu.Choices
	for _, n := range menu.Rows {
		if n = min(n, len(rest)); n > 0 {
			rows, rest = append(rows, slices.Concat(grid(rest[:n])...)), rest[n:]
		}
	}
	return append(rows, grid(rest)...)
}

// listRows counts the first rows that are one list of primary buttons, such as a
// piece's moves, cut up to suit Discord. Each on its own would leave ragged ends.
func listRows(rows [][]chat.Button) int {
	plain := func(b chat.Button) bool { return b.Style != chat.Primary }
	n := 1
	for n < len(rows) && len(rows[n-1]) > 2 && len(rows[n]) > 0 && !slices.ContainsFunc(rows[n-1], plain) && !plain(rows[n][0]) {
		n++
	}
	return n
}

// flow fills each row in turn, so that one long label widens no row but its own.
func flow(buttons []chat.Button) (rows [][]models.InlineKeyboardButton) {
	for len(buttons) > 0 {
		n := 1
		for n < len(buttons) && len(grid(buttons[:n+1])) == 1 {
			n++
		}
		rows, buttons = append(rows, grid(buttons[:n])...), buttons[n:]
	}
	return rows
}

// markup is keyboard for the library's fields of an interface type, where a nil
// pointer would be sent as null.
func markup(m chat.Message) models.ReplyMarkup {
	if buttons := keyboard(m); buttons != nil {
		return buttons
	}
	return nil
}

// grid lays buttons out in as few rows as show every label whole on a phone,
// and evens the rows out. The buttons of a row are all as wide as each other.
func grid(buttons []chat.Button) [][]models.InlineKeyboardButton {
	widest := 0
	for _, b := range buttons {
		widest = max(widest, chat.Width(b.Label))
	}
	columns := min(max(rowWidth/(widest+buttonMargin), 1), maxColumns)
	rows := make([][]models.InlineKeyboardButton, (len(buttons)+columns-1)/columns)
	for i, b := range buttons {
		row := i * len(rows) / len(buttons)
		button := models.InlineKeyboardButton{Text: b.Label, URL: b.URL, Style: buttonStyles[b.Style]}
		if b.URL == "" {
			button.CallbackData = b.Payload
		} else if b.InApp {
			button.URL, button.WebApp = "", &models.WebAppInfo{URL: b.URL}
		}
		rows[row] = append(rows[row], button)
	}
	return rows
}
