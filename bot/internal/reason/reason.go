// Package reason says why a move is bad or good, as a player would: what is
// lost, won, threatened or mated, and by which reply. It reads that from the
// engine's lines, and finds no reason rather than guess one.
package reason

import (
	"cmp"
	"slices"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// A Kind is what a reason claims.
type Kind string

// What is wrong with a move. The faults of position are in position.go.
const (
	PerpetualCheck Kind = "perpetual-check"
	PerpetualChase Kind = "perpetual-chase"
	AllowsDraw     Kind = "allows-draw" // by repetition
	AllowsMate     Kind = "allows-mate"
	AllowsThreat   Kind = "allows-threat" // of mate

	Loses        Kind = "loses"
	LosesToCheck Kind = "loses-to-check"
	LosesToFork  Kind = "loses-to-fork"
	LosesTrapped Kind = "loses-trapped"
	LosesGuards  Kind = "loses-guards"
	// LosesInGame is for a piece that the best play would have won back, and the game did not.
	LosesInGame Kind = "loses-in-game"
	// LosesCheaply is for a piece that the best line gives up too, but for more.
	LosesCheaply Kind = "loses-cheaply"
	Exchanges    Kind = "exchanges"
	// Swaps is the exchange of two pieces of one kind.
	Swaps Kind = "swaps"
	// ChariotForTwo is the exchange of a chariot for two horses or cannons.
	ChariotForTwo Kind = "chariot-for-two"

	MissesMate   Kind = "misses-mate"
	MissesAttack Kind = "misses-attack" // that threatens mate
	MissesWin    Kind = "misses-win"
)

// What a move achieves.
const (
	Mates         Kind = "mates"
	Wins          Kind = "wins"
	StopsMate     Kind = "stops-mate"
	Saves         Kind = "saves"
	ThreatensMate Kind = "threatens-mate"
	// Offers threatens mate, and leaves a piece to be taken.
	Offers    Kind = "offers"
	Threatens Kind = "threatens"
)

// A Reason is a claim about a move, with the play that shows it. The zero Reason has no Kind, and says nothing.
type Reason struct {
	Kind Kind
	// Proof starts before the move. For a missed chance it is the better line.
	Proof *engine.Game
	// MateIn counts the winner's moves, in a mate or a threat of one.
	MateIn int
	// Trade is what changes hands, seen by the side that gains.
	Trade Trade
	// About is where the piece that the claim is about stands before the move, if there is one.
	About *engine.Square
	// Threat is what would be played if the other side could pass: next for a
	// threat that is made, and instead of the move for one that is met.
	Threat Threat
	// Also is a piece that is lost, exchanged or missed as well. It may have only a Kind and an About.
	Also *Reason
}

// Lost returns the loss of a chariot, a horse or a cannon that the reason tells of, or nil.
func (r Reason) Lost() *Reason {
	switch r.Kind {
	case Loses, LosesToCheck, LosesToFork, LosesTrapped, LosesInGame, LosesCheaply:
		if r.Trade.takesPiece() {
			return &r
		}
	}
	if r.Also != nil {
		return r.Also.Lost()
	}
	return nil
}

// IsConcrete reports whether the reason is about a piece or the general's life, and so does not rest on the engine's taste alone.
func (r Reason) IsConcrete() bool {
	switch r.Kind {
	case PerpetualCheck, PerpetualChase, AllowsDraw, AllowsMate, AllowsThreat, MissesMate, MissesAttack, OpenCannon, SmotheredHorse:
		return true
	}
	return r.Lost() != nil || r.Kind == MissesWin && r.Trade.takesPiece()
}

// A mistake is the line that a move leads to, beside the best one.
type mistake struct {
	played, better line
	reply, best    search.Score
	// drop is the fall in the score, or 0 where the best line is not known.
	drop int
}

// Against returns the largest thing that is wrong with a move at the end of a game.
// reply is the engine's line after the move. best is the engine's line before the move,
// and has no moves if that is not known. A loss that the best line suffers too is no reason.
func Against(game *engine.Game, move engine.Move, reply, best search.Line) Reason {
	moves := append([]engine.Move{move}, reply.Moves...)
	m := mistake{played: follow(game.Position(), moves), better: follow(game.Position(), best.Moves), reply: reply.Score, best: best.Score}
	if len(m.played.moves) == 0 {
		return Reason{}
	}
	if len(m.better.moves) > 0 {
		m.drop = int(best.Score + reply.Score)
	}
	ruled := m.byRepetition(game)
	if ruled.Kind != "" && ruled.Kind != AllowsDraw {
		return ruled
	}
	lost := m.lostPiece()
	found := m.mate(lost)
	switch {
	case found.Kind == AllowsMate:
		return found
	case found.Kind != "":
		found.Also = lost.Lost()
	case lost.Kind != "":
		// To leave a piece that could be taken at once is worth a word too.
		if len(m.better.moves) > 0 && slices.Contains(profitable(game.Position()), m.better.moves[0]) && m.better.moves[0].To != move.To {
			lost.Also = &Reason{Kind: MissesWin, About: &m.better.moves[0].To}
		}
		return lost
	default:
		found = firstFound(m.missedPiece, m.cheapSale, func() Reason { return ruled },
			m.threat, m.lostGuards, m.graveFault, m.exchange, m.smallChange, m.lesserFault)
	}
	// A player who sees a piece go wants to hear of it, whatever else is the matter.
	if taken, takes := m.played.replyTakes(); takes && found.Kind != "" && found.Also == nil && (found.About == nil || *found.About != taken) {
		found.Also = &Reason{Kind: Loses, About: &taken}
		if m.played.gain(m.played.mover(), min(3, len(m.played.moves))) > -piece {
			found.Also.Kind = Exchanges
		}
	}
	return found
}

func firstFound(finders ...func() Reason) Reason {
	for _, find := range finders {
		if found := find(); found.Kind != "" {
			return found
		}
	}
	return Reason{}
}

// byRepetition finds a line that the rules of repetition end, with the game's earlier moves counted.
func (m mistake) byRepetition(game *engine.Game) Reason {
	ahead := game.Truncated(game.Plies())
	for ply, move := range m.played.moves {
		_ = ahead.Play(move) // the line has been followed once
		outcome := ahead.Outcome()
		if !outcome.Over() && ply == len(m.played.moves)-1 {
			outcome = ahead.RepetitionWarning()
		}
		loses := outcome.Decisive && outcome.Loser == m.played.mover() && m.reply.WinChance() > 0.99
		switch found := (Reason{Proof: m.played.until(ply + 1)}); {
		case loses && outcome.Verdict == engine.PerpetualCheck:
			found.Kind = PerpetualCheck
			return found
		case loses && outcome.Verdict == engine.PerpetualChase:
			found.Kind = PerpetualChase
			return found
		case outcome.Verdict == engine.Repetition && abs(int(m.reply)) < values[engine.Pawn]/2 && int(m.best) >= values[engine.Pawn]:
			found.Kind = AllowsDraw
			return found
		}
	}
	return Reason{}
}

// mate finds one that is allowed or missed, or a threat of one that costs a piece.
func (m mistake) mate(lost Reason) Reason {
	replyMoves, replyMates := m.reply.MateIn()
	bestMoves, bestMates := m.best.MateIn()
	switch {
	case replyMates && replyMoves > 0 && len(m.played.moves) > 1:
		found := Reason{Kind: AllowsMate, Proof: m.played.whole(), MateIn: replyMoves}
		if taken, takes := m.played.replyTakes(); takes && replyMoves > 1 {
			found.About = &taken
		}
		return found
	case bestMates && bestMoves > 0 && len(m.better.moves) > 0 && !replyMates:
		return Reason{Kind: MissesMate, Proof: m.better.whole(), MateIn: bestMoves}
	case lost.Kind != "":
		// The threat is the cause only if it comes before the piece goes.
		return m.threatWithin(m.played.capture(*lost.About))
	}
	return Reason{}
}

// threatPlies is how soon a threat of mate must follow a move to be blamed on it.
const threatPlies = 6

func (m mistake) threat() Reason { return m.threatWithin(threatPlies) }

func (m mistake) threatWithin(plies int) Reason {
	mover := m.played.mover()
	ply, threat := m.played.mateThreat(mover.Opponent(), min(plies, threatPlies))
	if ply == 0 {
		return Reason{}
	}
	if anyway, _ := m.better.mateThreat(mover.Opponent(), ply); anyway > 0 {
		return Reason{}
	}
	return Reason{Kind: AllowsThreat, Proof: m.played.until(ply), Threat: threat, MateIn: threat.MateIn}
}

// missedPiece finds a piece that was there to be won, or an attack on the general.
func (m mistake) missedPiece() Reason {
	mover := m.played.mover()
	var win Reason
	if end := m.better.pieceWon(mover); end > 0 && (m.shortfall() >= piece || m.drop >= piece && m.played.pieceWon(mover) == 0) && m.bearsOut(m.better, mover, end) {
		win = m.better.reason(MissesWin, mover, end)
	}
	if win.Kind != "" && m.better.capture(*win.About) == 0 {
		return win
	}
	// Where a piece is won, a threat is the cause only if it comes first.
	plies := 3
	if win.Kind != "" {
		plies = min(plies, m.better.capture(*win.About))
	}
	if ply, threat := m.better.mateThreat(mover, plies); ply > 0 {
		if anyway, _ := m.played.mateThreat(mover, ply); anyway == 0 {
			return Reason{Kind: MissesAttack, Proof: m.better.until(ply), Threat: threat, MateIn: threat.MateIn}
		}
	}
	return win
}

// For returns what the first move of the engine's line achieves.
func For(before engine.Position, best search.Line) Reason {
	played, mover := follow(before, best.Moves), before.Turn()
	moves, mates := best.Score.MateIn()
	switch {
	case len(played.moves) == 0 || mates && moves < 0:
		return Reason{}
	case mates:
		return Reason{Kind: Mates, Proof: played.whole(), MateIn: moves}
	}
	var win Reason
	if end := cmp.Or(played.pieceWon(mover), played.settled); played.wins(mover, end, values[engine.Pawn]) && (played.gain(mover, end) > values[engine.Pawn] || end == 1) {
		win = played.reason(Wins, mover, end)
	}
	if win.Trade.takesPiece() && played.capture(*win.About) == 0 {
		return win
	}
	first, after := played.until(1), played.at[1]
	if threat, ok := mateThreat(after); ok {
		found := Reason{Kind: ThreatensMate, Proof: first, Threat: threat, MateIn: threat.MateIn}
		if offered := profitable(after); len(offered) > 0 && played.gain(mover, 1) < piece {
			found.Kind, found.About = Offers, new(played.origin(offered[0].To, 1))
		}
		return found
	}
	if win.Trade.takesPiece() {
		return win
	}
	// A check only puts a threat off.
	if threat, ok := mateThreat(before); ok && !after.InCheck() {
		if _, remains := mateByChecks(after); remains == 0 {
			return Reason{Kind: StopsMate, Proof: first, Threat: threat, MateIn: threat.MateIn}
		}
	}
	if min(played.final(mover), played.gain(mover, played.settled)) <= -piece {
		return win
	}
	if threat, ok := captureThreat(before); ok && !after.InCheck() && exchange(after) < piece {
		return Reason{Kind: Saves, Proof: first, Threat: threat, About: &threat.Move.To}
	}
	if threat, ok := captureThreat(after); ok && exchange(before) < piece && win.Kind == "" {
		return Reason{Kind: Threatens, Proof: first, Threat: threat, About: &threat.Move.To}
	}
	return win
}
