package study

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

const (
	// longestPage and linesOnPage keep a page and its board on one screen of a phone.
	longestPage = 450
	linesOnPage = 10
	// lastPage stands for whichever page that is.
	lastPage = math.MaxInt16
)

// addPage ends a board's text with one page of some words, and returns buttons for the pages beside it.
func (c *card) addPage(board *view.Board, lead, words string) (buttons []chat.Button) {
	const pageNumber = len("\n (999/999)")
	all := pages(harmless(words), min(longestPage, chat.MaxCaption-chat.Length(board.Text+lead)-pageNumber))
	if len(all) == 0 {
		return nil
	}
	page := min(c.page, len(all)-1)
	board.Text = text.Lines(board.Text, lead+all[page])
	if len(all) > 1 {
		board.Text += fmt.Sprintf(" (%d/%d)", page+1, len(all))
	}
	if page > 0 {
		buttons = append(buttons, c.pageButton(c.walk.Say("button-study-read-back"), c.panel, page-1))
	}
	if page+1 < len(all) {
		buttons = append(buttons, view.Styled(c.pageButton(c.walk.Say("button-study-read-on"), c.panel, page+1), chat.Primary))
	}
	return buttons
}

// harmless keeps a member's words from turning the writing direction.
func harmless(words string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, words)
}

// pages splits words so that nothing is lost but the spaces between pages.
func pages(words string, room int) (all []string) {
	for words = strings.TrimSpace(words); words != ""; {
		end := pageEnd(words, room)
		all, words = append(all, strings.TrimSpace(words[:end])), strings.TrimSpace(words[end:])
	}
	return all
}

// pageEnd prefers the end of a line or a sentence in the page's second half, and then the end of a word.
func pageEnd(words string, room int) int {
	var sentence, word, lines int
	for i, r := range words {
		// An adapter may follow an @ with a character that keeps it from notifying.
		if room -= utf16.RuneLen(r); r == '@' {
			room--
		}
		switch next := i + utf8.RuneLen(r); {
		case room < 0 && sentence > i/2:
			return sentence
		case room < 0 && word > i/2:
			return word
		case room < 0 && i > 0:
			return i
		case r == '\n':
			if sentence, lines = next, lines+1; lines == linesOnPage {
				return next
			}
		case strings.ContainsRune("。！？；", r), r == ' ' && strings.ContainsRune(".!?", rune(words[i-1])):
			sentence = next
		case strings.ContainsRune(" ，、", r):
			word = next
		}
	}
	return len(words)
}
