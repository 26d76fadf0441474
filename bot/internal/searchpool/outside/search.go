package outside

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// errUnsuited marks an answer that we cannot use, from a program that is sound.
var errUnsuited = errors.New("the answer does not suit")

func (p *program) search(ctx context.Context, game *engine.Game, limits search.Limits) (search.Result, error) {
	allowed := choices(game.Position(), limits)
	lines := min(max(limits.Lines, 1), len(allowed))
	if err := p.setLines(lines); err != nil {
		return search.Result{}, err
	}
	if limits.Repeatable {
		p.send("ucinewgame")
	}
	position := "position fen " + game.Start().FEN()
	if game.Plies() > 0 {
		position += " moves" + p.ranks.write(game.Moves())
	}
	p.send(position)
	thought := cmp.Or(thinkingTime(limits), p.timeouts.untimed)
	p.send(p.goCommand(limits, thought, allowed))

	r := report{position: game.Position(), ranks: p.ranks, allowed: allowed, lines: make([]search.Line, lines), progress: limits.Progress}
	word, err := p.bestMove(ctx, thought, r.note)
	if err != nil {
		return search.Result{}, err
	}
	best := p.ranks.legalLine(game.Position(), []string{word})
	switch {
	case len(best) == 0:
		return search.Result{}, fmt.Errorf("it played the illegal move %.20q in %s", word, game.Position().FEN())
	case !slices.Contains(allowed, best[0]):
		return search.Result{}, fmt.Errorf("%w: it ignores searchmoves", errUnsuited)
	case forfeits(game, best[0]):
		return search.Result{}, fmt.Errorf("%w: %s is a perpetual check or chase by our rules", errUnsuited, best[0])
	case limits.Level <= 0 && len(r.lines[0].Moves) == 0:
		return search.Result{}, fmt.Errorf("%w: it gave no score", errUnsuited)
	}
	return r.result(best[0]), nil
}

func (p *program) setLines(lines int) error {
	if !p.declared["multipv"] {
		if lines > 1 {
			return fmt.Errorf("%w: it has no MultiPV", errUnsuited)
		}
	} else if lines != p.multiPV {
		p.multiPV = lines
		p.send(fmt.Sprint("setoption name MultiPV value ", lines))
	}
	return nil
}

// thinkingTime returns the tightest of the limits on time, or 0 if there is none.
func thinkingTime(limits search.Limits) time.Duration {
	var times []time.Duration
	if limits.Time > 0 {
		times = append(times, limits.Time)
	}
	if limits.Level > 0 {
		times = append(times, search.ThinkingTime(search.MaxLevel))
	}
	if clock := limits.Clock; clock.Remaining > 0 {
		const usualMovesToGo = 30
		share := clock.Remaining / time.Duration(cmp.Or(max(clock.MovesToGo, 0), usualMovesToGo))
		times = append(times, min(share+max(clock.Increment, 0)/2, clock.Remaining/2))
	}
	if len(times) == 0 {
		return 0
	}
	return max(slices.Min(times), time.Millisecond)
}

func (p *program) goCommand(limits search.Limits, thought time.Duration, allowed []engine.Move) string {
	command := fmt.Sprint("go movetime ", thought.Milliseconds())
	if limits.Depth > 0 {
		command += fmt.Sprint(" depth ", limits.Depth)
	}
	if limits.Nodes > 0 {
		command += fmt.Sprint(" nodes ", limits.Nodes)
	}
	if len(limits.Moves) > 0 {
		command += " searchmoves" + p.ranks.write(allowed)
	}
	return command
}

// bestMove waits for the answer, and demands it when the time is up or ctx ends.
func (p *program) bestMove(ctx context.Context, thought time.Duration, heard func([]string)) (string, error) {
	thinking, cancel := context.WithTimeout(ctx, thought+p.timeouts.stop/4)
	defer cancel()
	word, err := p.await(thinking, "bestmove", heard)
	if !errors.Is(err, errHung) {
		return word, err
	}
	p.send("stop")
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.timeouts.stop)
	defer cancel()
	return p.await(stopping, "bestmove", heard)
}

// forfeits reports whether a move goes round a loop that loses by the rules of
// repetition, which engines know only in part.
func forfeits(game *engine.Game, m engine.Move) bool {
	next := game.Truncated(game.Plies())
	if next.Play(m) != nil {
		return true
	}
	lost := func(o engine.Outcome) bool { return o.Decisive && o.Loser == game.Position().Turn() }
	return lost(next.Outcome()) || lost(next.RepetitionWarning())
}
