package web

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/render"
)

var (
	arrowStyles  = [...]string{render.Best: "best", render.Alternative: "alternative", render.Mistake: "mistake"}
	buttonStyles = [...]string{chat.Primary: "primary", chat.Danger: "danger"}
)

// A wirer turns what a ticket's visitor may see into what their page is sent.
type wirer struct {
	key signer
	ticket
}

func (w wirer) offer(payload string) string { return w.key.sign(w.ticket.actions(), payload) }

func (w wirer) note(draft view.Draft, style view.Style) *note {
	n := &note{Language: style.Language, Text: draft.Text, Actions: w.actions(draft.Menu, draft.Buttons...)}
	if draft.File != nil {
		n.File = &file{draft.File.Name, draft.File.Data}
	}
	return n
}

func (w wirer) actions(menu *chat.Menu, rows ...[]chat.Button) (actions []action) {
	if w.MemberID == 0 {
		return nil
	}
	buttons := slices.Concat(rows...)
	if menu != nil {
		buttons = slices.Concat(menu.Choices, buttons)
	}
	for _, b := range buttons {
		a := action{Label: b.Label, URL: b.URL, Style: buttonStyles[b.Style]}
		if b.URL == "" {
			a.Press = w.offer(b.Payload)
		}
		actions = append(actions, a)
	}
	return actions
}

func (w wirer) board(b view.Board) *board {
	if w.MemberID == 0 {
		b = asOnCard(b)
	}
	style, picture := b.Viewer.Style, b.Picture
	position, shown := picture.Position, picture.Shown()
	out := &board{
		Language: style.Language, Title: b.Title, Text: b.Text, Actions: w.actions(b.Menu, b.Buttons...),
		Glyphs: glyphs(picture.Pieces), Coordinates: coordinates(picture), Bottom: engine.Red.String(), Turn: shown.Turn().String(),
		Placing: placing(shown), Arrows: arrows(picture.Arrows, picture.Numbered),
	}
	if b.ID.Kind != "" {
		out.ID = fmt.Sprint(b.ID)
	}
	if picture.Flipped {
		out.Bottom = engine.Black.String()
	}
	if picture.LastMove != nil {
		out.Last = picture.LastMove.String()
	}
	if picture.Selected != nil {
		out.Pointed = picture.Selected.String()
	}
	if out.Doubts = names(picture.Doubts); picture.Setup == nil {
		out.Check, out.Marks = checked(position), names(picture.Marks)
	} else {
		out.Doubts = append(out.Doubts, names(picture.Marks)...)
	}
	if b.Editor != nil {
		out.Typing, out.Editing = w.offer("/move"), w.offer(editing)
	}
	if b.Prompt != nil {
		out.Prompt = &action{Label: b.Prompt.Label, Press: w.offer("/" + b.Prompt.Command)}
	}
	if b.Moves != nil {
		out.Typing, out.Explaining = w.offer("/move"), w.offer(explaining+string(style.Language)+" "+position.FEN())
		for _, m := range position.LegalMoves() {
			out.Moves = append(out.Moves, move{m.String(), style.MoveName(position, m), w.offer(b.Moves.Play("", m).Payload)})
		}
	}
	if b.Course != nil {
		if out.Course = w.course(b); b.Course.Seated {
			out.Queue = reach(shown, b.Viewer.Bottom)
		}
	}
	out.Version = strconv.FormatUint(xxhash.Sum64(fmt.Append(nil, out.ID, out.Placing, out.Turn, out.Last, b.Buttons)), 36)
	return out
}

// asOnCard leaves a guest no more of a board than its card has shown.
func asOnCard(b view.Board) view.Board {
	b.Text = text.Lines(b.Text, b.Viewer.Say("touch-guest"))
	if b.Moves, b.Prompt, b.Editor = nil, nil, nil; b.Course != nil {
		c := b.Course
		b.Course = &view.Course{Game: engine.NewGame(b.Picture.Position), Players: c.Players, Ticking: c.Ticking}
	}
	return b
}

func (w wirer) course(b view.Board) *course {
	c, start := b.Course, b.Course.Game.Start()
	out := &course{Start: placing(start.Setup()), First: start.Turn().String(), Ply: c.Ply, Stops: make([]stop, c.Game.Plies()+1), Ticking: c.Ticking}
	for ply, m := range c.Game.Moves() {
		out.Stops[ply+1].Move, out.Stops[ply+1].Name = m.String(), b.Viewer.MoveInList(c.Game.PositionAt(ply), m, "")
	}
	for ply := range out.Stops {
		s := &out.Stops[ply]
		if s.Check = checked(c.Game.PositionAt(ply)); c.Go != nil {
			s.Go = w.offer(c.Go("", ply).Payload)
		}
		if c.Stops != nil {
			own := c.Stops[ply]
			s.Sign, s.Erred, s.Words, s.Chances = own.Sign, own.Erred, own.Words, own.RedChances
			s.Arrows, s.Actions = arrows(own.Arrows, false), w.actions(nil, own.Buttons)
		}
	}
	if c.Players == [2]view.Player{} {
		return out
	}
	out.Players = map[string]player{}
	for side, seated := range c.Players {
		p := player{Name: seated.Name, Due: seated.Due}
		if b.Clocks != nil {
			p.Clock = new(b.Clocks[side].Milliseconds())
		}
		out.Players[engine.Side(side).String()] = p
	}
	return out
}

func coordinates(picture *render.Board) string {
	switch {
	case picture.ICCS:
		return "points"
	case picture.Digits || picture.Pieces == render.Letters || picture.Pieces == render.Silhouettes:
		return "digits"
	}
	return "chinese"
}

// checked returns the point of a general in check, or nothing.
func checked(position engine.Position) string {
	if !position.InCheck() {
		return ""
	}
	return position.General(position.Turn()).String()
}

func arrows(drawn []render.Arrow, numbered bool) (out []arrow) {
	for i, a := range drawn {
		if out = append(out, arrow{Move: a.Move.String(), Style: arrowStyles[a.Style]}); numbered {
			out[i].Number = i + 1
		}
	}
	return out
}

func names(points []engine.Square) (all []string) {
	for _, point := range points {
		all = append(all, point.String())
	}
	return all
}
