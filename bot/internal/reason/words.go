package reason

import (
	"slices"
	"strings"

	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

const (
	// shownPlies is as much of a proof as a player follows without a board.
	shownPlies = 5
	// lineRoom lets two reasons share a caption.
	lineRoom = 120
)

// Brief words the reason with no move of the mover's. So it can stand beside a
// mistake that is still to be put right.
func (r Reason) Brief(style view.Style) string { return r.words(style, 1) }

// Full is [Reason.Brief] with the play that shows it.
func (r Reason) Full(style view.Style) string { return r.words(style, shownPlies) }

func (r Reason) words(style view.Style, plies int) string {
	if r.Kind == "" {
		return ""
	}
	var threat, about string
	if r.Threat != (Threat{}) {
		threat = style.MoveName(r.Threat.Position, r.Threat.Move)
	}
	if r.About != nil {
		about = style.KindAt(r.Proof.Start(), *r.About)
	}
	id, mover := "why-"+string(r.Kind), r.Proof.Start().Turn()
	if r.Kind == Wins && r.Proof.Plies() > 1 && plies > 1 {
		id = "why-wins-after"
	}
	words := style.Say(id, "Side", view.SideName(mover), "Other", view.SideName(mover.Opponent()), "Line", r.line(style, plies),
		"Moves", style.MoveCount(r.MateIn), "Long", r.MateIn > 1, "Trade", r.trade(style), "Threat", threat, "Piece", about,
		"Taken", pieces(style, r.Trade.Taken, true), "Given", pieces(style, r.Trade.Given, true))
	if also := r.Also; also != nil {
		id := "why-also-" + string(also.Kind)
		if also.Lost() != nil {
			id = "why-also-lost"
		}
		words = style.Say(id, "Reason", words, "Side", view.SideName(mover), "Other", view.SideName(mover.Opponent()),
			"Trade", also.trade(style), "Piece", style.KindAt(r.Proof.Start(), *also.About))
	}
	return strings.Replace(words, "….", "…", 1)
}

// line words some plies of the proof after the move itself.
func (r Reason) line(style view.Style, plies int) (line string) {
	switch {
	case r.Proof.Plies() == 2 || r.Proof.Plies() > 1 && plies == 1:
		line = style.MoveName(r.Proof.PositionAt(1), r.Proof.Moves()[1])
	case r.Proof.Plies() > 1:
		line = style.LineWithin(lineRoom, r.Proof, 1, 1+plies)
	}
	if r.Proof.Plies() > 1+plies && !strings.HasSuffix(line, "…") {
		line += " …"
	}
	return line
}

func (r Reason) trade(style view.Style) string {
	// Beside a piece, the pawns that go with it are not worth a word.
	dearest := slices.DeleteFunc(slices.Clone(r.Trade.Taken), func(p engine.Piece) bool {
		return p.Kind == engine.Pawn && len(r.Trade.Given) == 0 && r.Trade.takesPiece()
	})
	taken, given := pieces(style, dearest, len(dearest) > 1), pieces(style, r.Trade.Given, true)
	switch {
	case given == "":
		return taken
	case r.Kind == Wins || r.Kind == MissesWin:
		return style.Say("trade-won", "Taken", taken, "Given", given)
	}
	return style.Say("trade-lost", "Taken", taken, "Given", given)
}

// pieces words some of one side's, with those of a kind counted together. Chinese
// leaves the number out for a lone piece that is lost or won: 丢车, but 换回一卒.
func pieces(style view.Style, all []engine.Piece, numbered bool) string {
	var kinds []string
	for _, piece := range slices.Compact(slices.Clone(all)) {
		count := len(slices.DeleteFunc(slices.Clone(all), func(other engine.Piece) bool { return other != piece }))
		kinds = append(kinds, style.Say("count-"+piece.Kind.String(), "Count", count, "Several", count > 1,
			"Numbered", numbered, "Pair", count == 2, "Black", piece.Side == engine.Black))
	}
	if last := len(kinds) - 1; last > 0 {
		return style.Say("both", "First", style.List(kinds[:last]), "Second", kinds[last])
	}
	return style.List(kinds)
}
