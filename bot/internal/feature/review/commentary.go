package review

import (
	"strings"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/record"
	"xiangqibot/render"
	"xiangqibot/store"
)

// commentary is [command.Feature.Commentary].
func commentary(tx *store.Tx, s *scene.Scene) (command.Commentary, error) {
	review, err := loadReview(tx, s.Game)
	if err != nil || !review.Done() {
		return nil, store.UnlessMissing(err)
	}
	return report{review, s}, nil
}

// outlook words the evaluation and the best move after some plies, and draws that move. Both are empty once the game is over.
func (r *Review) outlook(style view.Style, ply int) (string, []render.Arrow) {
	position, best := r.Game.PositionAt(ply), r.line(ply)
	if len(best.Moves) == 0 {
		return "", nil
	}
	words := text.Facts(style.Evaluation(best.Score, position.Turn()), style.Say("best-move", "Move", style.MoveName(position, best.Moves[0])))
	return words, []render.Arrow{{Move: best.Moves[0], Style: render.Best}}
}

// AddToReplay implements [command.Commentary].
func (r report) AddToReplay(tx *store.Tx, board *view.Board, ply int) error {
	style := board.Viewer.Style
	if guarded, err := fairplay.Guarded(tx, r.Game.PositionAt(ply-1), r.Game.PositionAt(ply)); guarded || err != nil {
		return err
	}
	if ply > 0 && r.Judge(ply-1).IsFaulty() {
		e, err := r.explain(tx, ply-1)
		if err != nil {
			return err
		}
		last := &board.Buttons[len(board.Buttons)-1]
		board.Text, *last = text.Lines(board.Text, e.brief(style)), append(*last, reviewStep.New(style.Say("button-better-move"), r.Scene.Subject(), &e.Ply))
	}
	words, arrows := r.outlook(style, ply)
	board.Text, board.Picture.Arrows = text.Lines(board.Text, words), arrows
	return nil
}

// AddToRecord implements [command.Commentary].
func (r report) AddToRecord(tx *store.Tx, style view.Style, tree *record.Record) error {
	guarded, err := fairplay.Guarded(tx, positions(r.Game)...)
	node := tree.Node(nil)
	for ply := 0; ply < min(r.Game.Plies(), tree.Game.Plies()) && err == nil; ply++ {
		j := r.Judge(ply)
		if node = node.Next()[0]; j.Mark != 0 && len(node.Marks) == 0 {
			node.Marks = []record.Mark{j.Mark}
		}
		if j.Mark == 0 || guarded {
			continue
		}
		var e explanation
		if e, err = r.explain(tx, ply); err == nil {
			err = r.comment(style, tree, node, e)
		}
	}
	return err
}

// comment puts the reason after a marked move, and the better line beside a mistake.
func (r report) comment(style view.Style, tree *record.Record, node *record.Node, e explanation) (err error) {
	words := text.Lines(style.Say("only-move"), e.right.Full(style))
	if e.IsFaulty() {
		words = e.wrong.Full(style)
		if words == "" {
			words = text.Lines(e.brief(style), e.answer(style))
		}
	}
	// A file that was exported from here may have the comment already.
	if words = strings.ReplaceAll(words, "\n", " "); !strings.Contains(strings.Join(strings.Fields(node.Comment), " "), words) {
		node.Comment = text.Lines(node.Comment, words)
	}
	path := make(record.Path, e.Ply)
	for _, known := range tree.Node(path).Next() {
		if known.Move() == e.Best {
			return nil
		}
	}
	for i, move := range e.bestLine.Moves() {
		if path, err = tree.Add(path, move); err != nil {
			return err
		}
		if i == 0 {
			tree.Node(path).Comment = text.Facts(style.Evaluation(r.score(e.Ply), e.Side), e.right.Brief(style))
		}
	}
	return nil
}
