package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

// Every move keeps its Chinese name, and a reader who needs it gets a gloss.
// Text takes MoveName or Line, and a button takes MoveLabel.

// A gloss is a move in the reader's own terms, at each length that is needed.
// All of it is empty for one who reads the Chinese alone.
type gloss struct {
	full, brief string
	// piece says which piece moves, and goal where it goes.
	piece, goal string
}

func (s Style) gloss(position engine.Position, move engine.Move) gloss {
	switch {
	case s.notation == WXFNotation:
		wxf := position.Name(move, engine.WXF)
		return gloss{wxf, wxf, wxf[:2], wxf}
	case s.squares() && s.Glossed():
		kind, path := s.KindAt(position, move.From), fmt.Sprint(move.From, "→", move.To)
		return gloss{kind + " " + path, path, fmt.Sprint(kind, " ", move.From), "→" + move.To.String()}
	case s.squares():
		return gloss{move.String(), move.String(), move.From.String(), "→" + move.To.String()}
	case s.Language.Locale().Gloss == chat.VietnameseGloss:
		return inVietnamese(position, move)
	}
	return gloss{}
}

// Letters says how the member means C and P in a typed move. Only their own choice
// of WXF counts for WXF, since many who write Vietnamese leave their app in English.
func (s Style) Letters() engine.Letters {
	switch {
	case s.notation == WXFNotation:
		return engine.WXFLetters
	case s.Language.Locale().Gloss == chat.VietnameseGloss:
		return engine.VietnameseLetters
	}
	return engine.AnyLetters
}

// inBrackets puts after a name the notes that are not empty. What is in brackets
// is passed over when a name is typed or pasted.
func inBrackets(name string, notes ...string) string {
	if inside := strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), ", "); inside != "" {
		return name + " (" + inside + ")"
	}
	return name
}

// script is the notation of the style's Chinese.
func (s Style) script() engine.Notation {
	if s.Language.Locale().Traditional {
		return engine.Traditional
	}
	return engine.Chinese
}

// chineseName names a legal move in the style's script. The caller adds any gloss.
func (s Style) chineseName(position engine.Position, move engine.Move) string {
	return position.Name(move, s.script())
}

// MoveName names a legal move in text: 炮二平五 (cannon h2→e2), 炮二平五 (Pháo 2 bình 5).
func (s Style) MoveName(position engine.Position, move engine.Move) string {
	return s.MarkedName(position, move, "")
}

// MarkedName is [Style.MoveName] with a mark such as ?? on the name.
func (s Style) MarkedName(position engine.Position, move engine.Move, mark string) string {
	return inBrackets(s.chineseName(position, move)+mark, s.gloss(position, move).full)
}

// BriefName names a legal move in text that has little room: 炮二平五 (h2→e2), 炮二平五 (P2-5).
func (s Style) BriefName(position engine.Position, move engine.Move, mark string) string {
	return inBrackets(s.chineseName(position, move)+mark, s.gloss(position, move).brief)
}

// ownWordsFirst joins a label for one who needs its gloss. A phone cuts a label short at the end.
func ownWordsFirst(words ...string) string {
	return text.Capitalised(strings.Join(strings.Fields(strings.Join(words, " ")), " "))
}

// MoveLabel names a legal move on a button: h2→e2 炮二平五, P2-5 炮二平五.
func (s Style) MoveLabel(position engine.Position, move engine.Move) string {
	return s.MarkedLabel(position, move, "")
}

// MarkedLabel is [Style.MoveLabel] with a mark such as ?! on the name.
func (s Style) MarkedLabel(position engine.Position, move engine.Move, mark string) string {
	if !s.Glossed() {
		return s.BriefName(position, move, mark)
	}
	return s.gloss(position, move).brief + " " + s.chineseName(position, move) + mark
}

// ChoiceLabel names a legal move, with its effects, on one of a few buttons for different pieces.
func (s Style) ChoiceLabel(position engine.Position, move engine.Move) string {
	if !s.Glossed() {
		return inBrackets(s.MoveName(position, move), s.effects(position, move))
	}
	return ownWordsFirst(s.gloss(position, move).full, s.effects(position, move), s.chineseName(position, move))
}

// Glosses returns how a reader of the style's gloss might type a legal move, the plainest first.
func (s Style) Glosses(position engine.Position, move engine.Move) []string {
	g, kind := s.gloss(position, move), s.KindAt(position, move.From)
	if !s.squares() || !s.Glossed() {
		return []string{g.full, g.brief}
	}
	return []string{s.Say("move-in-words", "Piece", kind, "Point", move.To), s.Say("move-in-words", "Piece", g.piece, "Point", move.To), g.full}
}

// MoveInList is a move's name in a list of a game's moves, which has no room for brackets.
func (s Style) MoveInList(position engine.Position, move engine.Move, mark string) string {
	return strings.TrimSpace(s.chineseName(position, move) + mark + " " + s.gloss(position, move).brief)
}

// longestLine leaves most of a caption to the rest of its card.
const longestLine = 330

// Line names some plies of a game. A long one has the briefer gloss, and one
// that is too long even so ends in an ellipsis.
func (s Style) Line(game *engine.Game, from, to int) string {
	return s.LineWithin(longestLine, game, from, to)
}

// LineWithin is [Style.Line] in some number of characters.
func (s Style) LineWithin(room int, game *engine.Game, from, to int) string {
	fits := func(names []string) bool { return utf8.RuneCountInString(s.joinMoves(names)) <= room }
	names := namePlies(s.MoveName, game, from, to)
	if !fits(names) {
		names = namePlies(s.briefName, game, from, to)
	}
	for len(names) > 1 && !fits(names) {
		names = append(names[:len(names)-2], "…")
	}
	return s.joinMoves(names)
}

func (s Style) briefName(position engine.Position, move engine.Move) string {
	return s.BriefName(position, move, "")
}

func namePlies(name func(engine.Position, engine.Move) string, game *engine.Game, from, to int) (names []string) {
	for ply := from; ply < min(to, game.Plies()); ply++ {
		names = append(names, name(game.PositionAt(ply), game.Moves()[ply]))
	}
	return names
}

func (s Style) joinMoves(names []string) string {
	if s.Glossed() {
		return s.List(names)
	}
	return strings.Join(names, " ")
}

// pieceName is the start of the names of a piece's moves: 炮二, 前车.
func (s Style) pieceName(position engine.Position, move engine.Move) string {
	return string([]rune(s.chineseName(position, move))[:2])
}

// PieceLabel names the piece that makes a move, as a button does: Cannon h2 炮二.
func (s Style) PieceLabel(position engine.Position, move engine.Move) string {
	if s.Glossed() {
		return ownWordsFirst(s.gloss(position, move).piece, s.pieceName(position, move))
	}
	return strings.TrimSpace(s.pieceName(position, move) + " " + s.gloss(position, move).piece)
}

// goalLabel names a move of a piece that has been picked, with its effects.
func (s Style) goalLabel(position engine.Position, move engine.Move) string {
	name, goal, effects := s.chineseName(position, move), s.gloss(position, move).goal, s.effects(position, move)
	switch {
	case s.Glossed():
		return ownWordsFirst(goal, effects, name)
	case s.squares():
		return inBrackets(name+" "+goal, effects)
	}
	return inBrackets(inBrackets(name, goal), effects)
}

var kindNames = [...]string{
	engine.General: "general", engine.Advisor: "advisor", engine.Elephant: "elephant", engine.Horse: "horse",
	engine.Chariot: "chariot", engine.Cannon: "cannon", engine.Pawn: "pawn",
}

// KindAt names the piece on a point. In Chinese that is its own character.
func (s Style) KindAt(position engine.Position, square engine.Square) string {
	piece, _ := position.At(square)
	return s.KindOf(piece)
}

// KindOf is [Style.KindAt] for a piece on no board.
func (s Style) KindOf(piece engine.Piece) string {
	if s.Glossed() {
		return s.Say("piece-" + kindNames[piece.Kind])
	}
	return piece.Symbol(s.script())
}
