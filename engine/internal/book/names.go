package book

import "xiangqibot/engine/internal/board"

// Openings are named as if Red's first move were made on his right wing.

var firstMoves = map[string]string{
	"h2e2": centralCannon, "g0e2": "飞相局", "g3g4": pawnOpening, "h0g2": "起马局",
	"h2d2": "过宫炮局", "h2f2": "仕角炮局", "h2c2": "金钩炮局", "f0e1": "上仕局", "i3i4": "边兵局",
	"h2i2": "边炮局", "h2h4": "巡河炮局", "h2h6": "过河炮局", "h2g2": "兵底炮局",
}

const (
	centralCannon = "中炮局"
	pawnOpening   = "仙人指路"
)

var repliesToPawn = map[string]string{"c6c5": "对兵局", "h7g7": "仙人指路对卒底炮"}

// defencePlies is how soon a defence must take shape to lend its name.
const defencePlies = 10

// Name returns the family of the opening that moves from the usual start
// plainly belong to, or "".
func Name(moves []board.Move) string {
	if len(moves) == 0 {
		return ""
	}
	line := make([]board.Move, min(len(moves), defencePlies))
	for i := range line {
		if line[i] = moves[i]; moves[0].From().File() < 4 {
			line[i] = moves[i].Mirrored()
		}
	}
	name := firstMoves[line[0].String()]
	switch {
	case name == centralCannon:
		return defenceToCentralCannon(line)
	case name == pawnOpening && len(line) > 1 && repliesToPawn[line[1].String()] != "":
		return repliesToPawn[line[1].String()]
	}
	return name
}

// defenceToCentralCannon names the first formation that Black completes.
func defenceToCentralCannon(line []board.Move) string {
	b := board.Start()
	on := func(kind board.Kind, file int) bool {
		return b.At(board.NewSquare(file, 7)) == board.NewPiece(board.Black, kind)
	}
	for ply, m := range line {
		if b.At(m.To()) != board.Empty || startsRareDefence(b.At(m.From()), m.To()) {
			break
		}
		b.Make(m)
		twoHorses := on(board.Horse, 2) && on(board.Horse, 6)
		switch {
		case m.String() == "h7e7":
			return "顺炮"
		case m.String() == "b7e7" && ply == 1:
			return "列炮"
		case m.String() == "b7e7":
			return "半途列炮"
		case twoHorses && (on(board.Cannon, 3) || on(board.Cannon, 5)):
			return "中炮对反宫马"
		case twoHorses && !on(board.Cannon, 4):
			return "中炮对屏风马"
		case on(board.Horse, 2) && on(board.Horse, 8), on(board.Horse, 6) && on(board.Horse, 0):
			return "中炮对单提马"
		case m.String() == "h7i7" && on(board.Horse, 6) && b.At(board.NewSquare(7, 9)) == board.NewPiece(board.Black, board.Chariot):
			return "中炮对左三步虎"
		}
	}
	return centralCannon
}

// startsRareDefence spots the marks of 鸳鸯炮 and 龟背炮, in which the horses
// may stand as in a main defence without making one.
func startsRareDefence(p board.Piece, to board.Square) bool {
	return p == board.NewPiece(board.Black, board.Chariot) && to.Rank() == 7 ||
		p == board.NewPiece(board.Black, board.Cannon) && to.Rank() == 8
}
