package reason

import (
	"context"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

const (
	// shortestLine is enough for a threat, its answer and an exchange.
	shortestLine = 8
	// onwardNodes is small, since the end of a line matters least.
	onwardNodes = 8000
)

// A Search finds the best play from a game's last position.
type Search func(context.Context, *engine.Game, search.Limits) (search.Result, error)

// Line returns the best line, long enough to read a reason from.
func (find Search) Line(ctx context.Context, game *engine.Game, limits search.Limits) (search.Line, error) {
	found, err := find(ctx, game, limits)
	if err != nil {
		return search.Line{}, err
	}
	return find.lengthen(ctx, game, found.Lines[0], limits)
}

// lengthen plays a line on. A search that stops just as it changes its mind returns only a move or two.
func (find Search) lengthen(ctx context.Context, game *engine.Game, short search.Line, limits search.Limits) (search.Line, error) {
	onward := search.Limits{Nodes: onwardNodes, Time: limits.Time, NoWait: true, Repeatable: limits.Repeatable}
	line, ahead := search.Line{Score: short.Score}, game.Truncated(game.Plies())
	for more := short.Moves; ; {
		for _, move := range more {
			if err := ahead.Play(move); err != nil {
				return line, err
			}
			line.Moves = append(line.Moves, move)
		}
		if len(line.Moves) >= shortestLine || ahead.Outcome().Over() {
			return line, nil
		}
		found, err := find(ctx, ahead, onward)
		if err != nil {
			return line, err
		}
		more = found.Lines[0].Moves
	}
}

// Lines searches, and makes each of the best lines long enough to read.
func (find Search) Lines(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
	found, err := find(ctx, game, limits)
	if err != nil {
		return found, err
	}
	return find.LengthenAll(ctx, game, found)
}

// LengthenAll plays each line of a result on until it has eight plies or the game is over.
func (find Search) LengthenAll(ctx context.Context, game *engine.Game, found search.Result) (_ search.Result, err error) {
	for i := 0; i < len(found.Lines) && err == nil; i++ {
		found.Lines[i], err = find.lengthen(ctx, game, found.Lines[i], search.Limits{})
	}
	return found, err
}
