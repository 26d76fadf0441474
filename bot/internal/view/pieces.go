package view

import (
	"xiangqibot/bot/internal/chat"
	"xiangqibot/render"
)

// PieceSets lists the values of the settings that choose pieces.
var PieceSets = []string{characterPieces, letterPieces, silhouettePieces}

// ChosePieces reports whether the member or their server has chosen a piece set.
func (s Style) ChosePieces() bool { return s.pieces != "" }

// OtherPieces returns a row that offers the piece sets not in use. It is empty
// for one who reads Chinese.
func (s Style) OtherPieces(press func(label, set string) chat.Button) (row []chat.Button) {
	if !s.Glossed() {
		return nil
	}
	for _, set := range []string{silhouettePieces, letterPieces, characterPieces} {
		if set != s.pieces && (s.ChosePieces() || set != characterPieces) {
			row = append(row, press(s.Say("button-pieces-"+set), set))
		}
	}
	return row
}

// PieceKey says what the letters on the pieces stand for, if they are letters.
func (s Style) PieceKey() string {
	if s.PieceSet() != render.Letters {
		return ""
	}
	return s.Say("key-to-letters")
}
