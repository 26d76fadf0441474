package event

import "slices"

// An Unfinished is how a pending pairing's game stands when its round closes.
type Unfinished struct {
	// Place is the index of the pairing.
	Place int
	Plies int
	// OutOfTime is set if the side to move has let their own time run out.
	OutOfTime bool
}

// Result returns what the game comes to. Only a player who is out of time loses.
// Otherwise a game under way is drawn, and one that both have not moved in is void.
func (u Unfinished) Result() Result {
	begun, redToMove := u.Plies >= 2, u.Plies%2 == 0
	switch {
	case !u.OutOfTime && begun:
		return Drawn
	case !u.OutOfTime:
		return Void
	case begun && redToMove:
		return BlackWins
	case begun:
		return RedWins
	case redToMove:
		return BlackByForfeit
	}
	return RedByForfeit
}

// Close gives unfinished games their results. Black can win by forfeit without ever
// moving. Such a win is void if Black forfeits another of the games and never came to play.
func (e *Event) Close(games []Unfinished) {
	moved, forfeited := map[int]bool{}, map[int]bool{}
	for _, game := range games {
		p := &e.Pairings[game.Place]
		p.Result = game.Result()
		moved[p.Red] = moved[p.Red] || game.Plies > 0
		forfeited[p.forfeiter()] = true
	}
	for _, game := range games {
		p := &e.Pairings[game.Place]
		if p.Result == BlackByForfeit && forfeited[p.Black] && !moved[p.Black] && !e.cameToPlay(p.Black) {
			p.Result = Void
		}
	}
}

// forfeiter returns the player who lost by forfeit, or 0.
func (p Pairing) forfeiter() int {
	switch p.Result {
	case RedByForfeit:
		return p.Black
	case BlackByForfeit:
		return p.Red
	}
	return 0
}

// cameToPlay reports whether any result shows that a player was at the board.
func (e *Event) cameToPlay(number int) bool {
	return slices.ContainsFunc(e.Pairings, func(p Pairing) bool {
		return p.Has(number) && !p.Bye() && (p.Result.Played() || p.Red == number && p.Result == RedByForfeit)
	})
}

// Honoured reports whether a player may have a medal. They must have scored against
// an opponent. If they have forfeited a game, they must also have come to play another.
func (e *Event) Honoured(number int) bool {
	scored := slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.Has(number) && !p.Bye() && e.Counts(p) && p.Points(number) > 0 })
	forfeited := slices.ContainsFunc(e.Pairings, func(p Pairing) bool { return p.forfeiter() == number })
	return scored && (!forfeited || e.cameToPlay(number))
}
