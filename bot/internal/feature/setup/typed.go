package setup

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// longestEdit is enough to name all the pieces and their points.
const longestEdit = 1000

// A clause is one thing that is typed: points and what stands on them, two points to
// move between, whose move it is, or a word for the whole board.
type clause struct {
	points []engine.Square
	kinds  []engine.Kind
	// side is named by a word such as "red". marked is implied by a character such as 卒.
	side, marked       *engine.Side
	empty, turn, start bool
}

// A role is what a word of an edit does, other than name a point or a piece.
type role uint8

const (
	red role = iota + 1
	black
	empty
	turn
	start
	filler
)

// roles are by the folded word. Each Chinese character is a word.
var roles = func() map[string]role {
	byWord := map[string]role{}
	for does, words := range map[role]string{
		red:    "red 红 紅 đỏ",
		black:  "black 黑 đen",
		empty:  "empty clear none nothing remove 空 无 無 删 刪 拿 trống xóa bỏ",
		turn:   "move moves first turn 先 走 đi",
		start:  "start 初 始 đầu",
		filler: "a an the is on at to s board usual 方 色 是 有 在 放 上 清 除 掉 棋 局 面 quân bên ở là tại trước thế ban hết",
	} {
		for word := range strings.FieldsSeq(words) {
			byWord[text.Fold(word)] = does
		}
	}
	return byWord
}()

// These characters are one side's alone.
const redMarks, blackMarks = "帅帥仕相兵俥伡傌㐷", "将將士象卒"

var (
	token = regexp.MustCompile(`[a-i]\d+|\p{Latin}+|[^\s'’=:→>-]`)
	// whoseMove is a clause of its own, whatever it follows.
	whoseMove = regexp.MustCompile(`[红紅黑]方?[先走]+|(red|black) (to )?(moves?|first)|(đỏ|đen) đi( trước)?`)
)

// parse reads clauses such as "e7 black horse, 红车 a0 i0". It reports false for anything else.
func parse(typed string) (clauses []clause, ok bool) {
	if len(typed) > longestEdit {
		return nil, false
	}
	typed = strings.ToLower(norm.NFC.String(width.Fold.String(typed)))
	for part := range strings.FieldsFuncSeq(whoseMove.ReplaceAllString(typed, ",$0,"), isStop) {
		var (
			c           clause
			pointsFirst bool
		)
		for _, word := range token.FindAllString(part, -1) {
			point, err := engine.ParseSquare(word)
			isPoint := err == nil
			if roles[text.Fold(word)] == filler {
				continue
			}
			// Clauses need no comma. One that began with a point ends at the next point after its
			// words, and one that began with words ends at the next word after its points.
			if c.described() && len(c.points) > 0 && isPoint == pointsFirst {
				clauses, c = append(clauses, c), clause{}
			}
			if !c.described() && len(c.points) == 0 {
				pointsFirst = isPoint
			}
			if isPoint {
				c.points = append(c.points, point)
			} else if !c.take(word) {
				return nil, false
			}
		}
		if c.described() || len(c.points) > 0 {
			clauses = append(clauses, c)
		}
	}
	return clauses, len(clauses) > 0 && !slices.ContainsFunc(clauses, func(c clause) bool { return !c.whole() })
}

func isStop(r rune) bool { return strings.ContainsRune(",;.!?、。\n", r) }

func (c clause) described() bool {
	return c.kinds != nil || c.side != nil || c.empty || c.turn || c.start
}

// take adds a word to the clause, and reports false if it is none of an edit's, or names a second side or piece.
func (c *clause) take(word string) bool {
	switch does := roles[text.Fold(word)]; {
	case does == red && c.side == nil:
		c.side = new(engine.Red)
	case does == black && c.side == nil:
		c.side = new(engine.Black)
	case does == empty:
		c.empty = true
	case does == turn:
		c.turn = true
	case does == start:
		c.start = true
	case c.kinds != nil:
		return false
	default:
		if strings.Contains(redMarks, word) {
			c.marked = new(engine.Red)
		} else if strings.Contains(blackMarks, word) {
			c.marked = new(engine.Black)
		}
		c.kinds = view.KindsCalled(word)
		return c.kinds != nil
	}
	return true
}

// whole reports whether the clause says enough to be applied.
func (c clause) whole() bool {
	switch {
	case len(c.points) == 0:
		return c.kinds == nil && c.turn == (c.side != nil) && c.empty != (c.turn || c.start)
	case !c.described():
		return len(c.points) == 2
	}
	return !c.turn && !c.start && (c.empty || c.kinds != nil)
}

// isEdit reports whether some text is plainly an edit, and not a move or a word of talk.
func isEdit(typed string) bool {
	clauses, ok := parse(typed)
	return ok && !slices.ContainsFunc(clauses, func(c clause) bool {
		return c.side == nil && c.marked == nil && (!c.empty || len(c.points) == 0)
	})
}

// typedEdit returns the edit that some text asks for. Outside the editor's panel, a legal move is played.
func typedEdit(typed string) edit {
	return func(r *command.Request, s *setup) error {
		clauses, ok := parse(typed)
		switch readable, legal := s.reads(typed); {
		case typed == "":
			return nil
		case readable && !ok, legal && !isEdit(typed) && s.panel != editPanel:
			return s.play(r, typed)
		case !ok:
			return text.Refuse("setup-unreadable", "Text", text.Quotable(typed))
		case len(clauses) == 1 && len(clauses[0].points) == 1 && s.id != 0:
			if at := clauses[0].points[0]; len(clauses[0].occupants(at)) > 1 {
				return s.askWhich(r.Style, at, clauses[0].occupants(at))
			}
		}
		for _, c := range clauses {
			if err := s.apply(c); err != nil {
				return err
			}
		}
		return nil
	}
}

// reads says whether some text is a move in the set-up's position, if it has one.
func (s *setup) reads(typed string) (readable, legal bool) {
	position, err := s.Position()
	if err == nil {
		_, err = position.ReadMove(typed)
	}
	refusal, refused := errors.AsType[*engine.MoveError](err)
	return err == nil || refused && refusal.Problem != engine.Unreadable, err == nil
}

func (s *setup) askWhich(style view.Style, at engine.Square, could []occupant) error {
	question := command.Ask(text.New("setup-which-piece", "Point", at))
	for _, what := range could {
		question.Buttons = append(question.Buttons, putButton.New(what.name(style), s.subject(), placement{at, what}))
	}
	return question
}

func (s *setup) apply(c clause) error {
	switch {
	case c.turn:
		s.setTurn(*c.side)
	case c.start:
		return s.replace(engine.Start().Setup())
	case len(c.points) == 0:
		return s.replace(engine.Setup{})
	case !c.described():
		if !s.shift(c.points[0], c.points[1]) {
			return text.Refuse("setup-nothing-there", "Point", c.points[0])
		}
		return nil
	}
	for _, at := range c.points {
		could := c.occupants(at)
		if len(could) > 1 {
			return text.Refuse("setup-say-which", "Point", at)
		}
		s.put(at, could[0])
	}
	return nil
}

// occupants returns what the clause could mean for a point: those pieces that can stand there, if any can.
func (c clause) occupants(at engine.Square) (all []occupant) {
	if c.empty {
		return []occupant{nothing}
	}
	var standing []occupant
	for _, side := range []engine.Side{engine.Red, engine.Black} {
		if *cmp.Or(c.side, c.marked, &side) != side {
			continue
		}
		for _, kind := range c.kinds {
			piece := engine.Piece{Side: side, Kind: kind}
			if all = append(all, occupantOf(piece, true)); piece.CanStand(at) {
				standing = append(standing, occupantOf(piece, true))
			}
		}
	}
	if standing != nil {
		return standing
	}
	return all
}
