package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// SetUp shows a position that belongs to no game.
func SetUp(style Style, position engine.Position) Draft {
	return style.Illustrate(text.Lines(style.StateOf(position), position.FEN()), style.Board(position, engine.Red))
}

// StateOf says whose move it is in a position and whether they are in check, or else how it has ended.
func (s Style) StateOf(position engine.Position) string {
	words := s.Say("to-move", "Side", SideName(position.Turn()))
	if outcome := engine.NewGame(position).Outcome(); outcome.Over() {
		return s.Ruling(outcome)
	} else if position.InCheck() {
		words += s.Say("check")
	}
	return words
}

// Ruling words what the rules say of a position, which is nothing while play can go on.
func (s Style) Ruling(outcome engine.Outcome) string {
	reason := text.New("reason-"+string(outcome.Verdict), "Loser", SideName(outcome.Loser))
	switch {
	case outcome.Decisive:
		return s.Say("won", "Name", SideName(outcome.Loser.Opponent()), "Reason", reason)
	case outcome.Over():
		return s.Say("drawn", "Reason", reason)
	}
	return ""
}

// Example names a move that could be played in a position that is not over.
func Example(style Style, position engine.Position) string {
	move := soundMove(position)
	if !style.Glossed() {
		return style.Say("either", "First", style.chineseName(position, move), "Second", move.String())
	}
	ways := append(style.Glosses(position, move), move.String())
	readable := slices.IndexFunc(ways, func(way string) bool {
		read, err := position.ReadMove(way)
		return err == nil && read == move && !strings.Contains(way, "→")
	})
	// Unlike a label's arrow, the short form here can be typed.
	short := strings.ReplaceAll(style.briefName(position, move), "→", "")
	return style.Say("either", "First", ways[readable], "Second", short)
}

// soundMove is the masters' move or one that gives nothing away, since a beginner will type it.
func soundMove(position engine.Position) engine.Move {
	if book := search.BookMoves(position); len(book) > 0 {
		return book[0].Move
	}
	moves := InMenuOrder(position)
	return moves[max(slices.IndexFunc(moves, func(m engine.Move) bool { return harmless(position, m) }), 0)]
}

// harmless reports whether a move puts its piece where it cannot be taken.
func harmless(position engine.Position, move engine.Move) bool {
	after, err := position.Play(move)
	return err == nil && !slices.ContainsFunc(after.LegalMoves(), func(reply engine.Move) bool { return reply.To == move.To })
}

// Round returns the number of the round that a ply belongs to, counting plies from 0.
func Round(game *engine.Game, ply int) int { return (ply+int(game.Start().Turn()))/2 + 1 }

// MoveCount writes the length of a mate as the language does, up to nine.
func (s Style) MoveCount(moves int) string {
	if numerals := []rune(s.Say("numerals")); moves >= 1 && moves <= len(numerals) {
		return string(numerals[moves-1])
	}
	return fmt.Sprint(moves)
}

// MoveRefusal teaches why a typed move cannot be played in a position.
func (s Style) MoveRefusal(position engine.Position, refusal *engine.MoveError) *text.Refusal {
	typed := text.Quotable(refusal.Text)
	names := make([]string, len(refusal.Candidates))
	for i, move := range refusal.Candidates {
		names[i] = s.MoveName(position, move)
	}
	switch {
	case refusal.Problem != engine.Ambiguous && len(names) > 0:
		return &text.Refusal{Phrase: text.New("move-perhaps", "Text", typed, "Moves", s.List(names))}
	case refusal.Problem == engine.Unreadable:
		return &text.Refusal{Phrase: text.New("move-unreadable", "Text", typed, "Example", Example(s, position))}
	case refusal.Problem == engine.Ambiguous:
		return &text.Refusal{Phrase: text.New("move-ambiguous", "Text", typed, "Moves", s.List(names))}
	}
	return &text.Refusal{Phrase: text.New("move-illegal", "Text", typed, "Reason", WhyIllegal(position, refusal))}
}

// WhyIllegal names the rule that a move breaks.
func WhyIllegal(position engine.Position, refusal *engine.MoveError) text.Phrase {
	reason := text.New("illegal-" + string(refusal.Reason))
	if kind, known := kindNamed(position, refusal.Text); known && refusal.Reason == engine.NotHowItMoves {
		reason = text.New("move-not-its-way", "Reason", reason, "Rule", text.New("way-of-"+kindNames[kind]))
	}
	return reason
}

// kindSymbols holds each kind's characters, and its letter in WXF.
var kindSymbols = [...]string{
	engine.General: "帅帥将將K", engine.Advisor: "仕士A", engine.Elephant: "相象E", engine.Horse: "马馬傌㐷H",
	engine.Chariot: "车車俥伡R", engine.Cannon: "炮砲包C", engine.Pawn: "兵卒P",
}

// kindNamed returns the kind of piece that a move in ICCS, Chinese, WXF or words is written for.
func kindNamed(position engine.Position, written string) (engine.Kind, bool) {
	written = width.Fold.String(written)
	if move, err := engine.ParseICCS(written); err == nil {
		piece, stands := position.At(move.From)
		return piece.Kind, stands
	}
	if kind, found := kindInWords(written); found {
		return kind, true
	}
	// Pinyin and Vietnamese use the same letters for other pieces.
	if letters := strings.Map(keepLetter, strings.ToUpper(written)); utf8.RuneCountInString(letters) == 1 || strings.ContainsAny(letters, "进進退平") {
		kind := slices.IndexFunc(kindSymbols[:], func(symbols string) bool { return strings.ContainsAny(letters, symbols) })
		return engine.Kind(max(kind, 0)), kind >= 0
	}
	return 0, false
}

// kindWords holds each kind's names in the languages whose moves are read in words.
var kindWords = [...]string{
	engine.General: "general king tướng", engine.Advisor: "advisor adviser guard sĩ si sỹ", engine.Elephant: "elephant bishop tượng",
	engine.Horse: "horse knight mã ma", engine.Chariot: "chariot rook xe", engine.Cannon: "cannon canon pháo phao", engine.Pawn: "pawn soldier binh tốt tot chốt chot",
}

// kindInWords returns the kind that is named first, or after "with". Without its accents tuong is either of two.
func kindInWords(written string) (engine.Kind, bool) {
	written = strings.ToLower(norm.NFC.String(written))
	for word := range strings.FieldsSeq(written[strings.LastIndex(written, " with ")+1:]) {
		if kind := slices.IndexFunc(kindWords[:], func(names string) bool { return slices.Contains(strings.Fields(names), word) }); kind >= 0 {
			return engine.Kind(kind), true
		} else if word == "tuong" {
			break
		}
	}
	return 0, false
}

// KindsCalled returns the kinds of piece that one word in lower case can mean. Without its accents tuong is two.
func KindsCalled(word string) (kinds []engine.Kind) {
	for kind, names := range kindWords {
		if slices.Contains(strings.Fields(names), word) || slices.Contains(strings.Split(kindSymbols[kind], ""), word) {
			return []engine.Kind{engine.Kind(kind)}
		} else if text.Among(names, word) {
			kinds = append(kinds, engine.Kind(kind))
		}
	}
	return kinds
}

func keepLetter(r rune) rune {
	if unicode.IsLetter(r) {
		return r
	}
	return -1
}

// FENFault says what is wrong with a FEN.
func FENFault(refusal *engine.FENError) text.Phrase {
	return text.New("bad-fen", "Reason", text.New("fen-"+string(refusal.Fault)))
}
