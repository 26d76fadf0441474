package coach

import (
	"fmt"
	"strings"
	"time"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

const (
	// longestLine keeps the end of a line, which the search has barely looked at, out of sight.
	longestLine = 12
	// leadUpPlies is enough of a game for the rules of repetition.
	leadUpPlies  = 24
	analysisLife = 30 * 24 * time.Hour
)

// AnalysisLimits are what an analysis may search.
var AnalysisLimits = search.Limits{Time: 3 * time.Second, Lines: 3}

// An Analysis is the best lines from a position, best first.
type Analysis struct {
	ID       int64
	Position engine.Position
	// Game has the last moves that led to the position, if any are known.
	Game  *engine.Game
	Lines []search.Line
	// Depth is in plies, and 0 where it was not kept.
	Depth int
}

// KeepAnalysis stores a search's lines for a month. Each is a line of text, with its score on its first move.
func KeepAnalysis(tx *store.Tx, game *engine.Game, found search.Result, now time.Time) (*Analysis, error) {
	var encoded strings.Builder
	for _, line := range found.Lines {
		moves := VerdictsOf(line.Moves[:min(len(line.Moves), longestLine)])
		moves[0].Score = line.Score
		encoded.WriteString(moves.String() + "\n")
	}
	if err := tx.Exec("DELETE FROM analyses WHERE created_at < $1", now.Add(-analysisLife)); err != nil {
		return nil, err
	}
	from := max(game.Plies()-leadUpPlies, 0)
	id, err := store.Value[int64](tx, "INSERT INTO analyses (fen, lead_up, lines, depth, created_at) VALUES ($1, $2, $3, $4, $5) RETURNING id",
		game.PositionAt(from).FEN(), strings.Trim(fmt.Sprint(game.Moves()[from:]), "[]"), encoded.String(), found.Depth, now)
	if err != nil {
		return nil, err
	}
	return LoadAnalysis(tx, id)
}

// LoadAnalysis returns as much of a kept analysis as fair play allows just now.
func LoadAnalysis(tx *store.Tx, id int64) (*Analysis, error) {
	var fen, leadUp, lines string
	a := &Analysis{ID: id}
	err := tx.Row([]any{&fen, &leadUp, &lines, &a.Depth}, "SELECT fen, lead_up, lines, depth FROM analyses WHERE id = $1", id)
	if err != nil {
		return nil, err
	}
	start, err := engine.ParseFEN(fen)
	if err != nil {
		return nil, err
	}
	a.Game = engine.NewGame(start)
	for move := range strings.FieldsSeq(leadUp) {
		if err := a.Game.PlayText(move); err != nil {
			return nil, err
		}
	}
	a.Position = a.Game.Position()
	for encoded := range strings.Lines(lines) {
		line, err := readLine(encoded)
		if err == nil {
			line, err = fairplay.Cut(tx, a.Position, line)
		}
		if err != nil {
			return nil, err
		}
		a.Lines = append(a.Lines, line)
	}
	return a, fairplay.Check(tx, a.Position)
}

func readLine(encoded string) (search.Line, error) {
	var line Verdicts
	if err := line.Scan(encoded); err != nil {
		return search.Line{}, err
	}
	moves, err := line.Moves()
	return search.Line{Score: line[0].Score, Moves: moves}, err
}
