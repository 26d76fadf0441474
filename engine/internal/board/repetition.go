package board

// Offence grades one side's conduct in a repetition by the WXF rules. The
// side with the graver one loses.
type Offence uint8

// The offences, from the lightest.
const (
	NoOffence Offence = iota
	// Chasing: no move checks, and every one chases the same piece.
	Chasing
	// ChasingPinnedChariot: that piece is a chariot, held each time on the
	// leg of a horse that would otherwise give check.
	ChasingPinnedChariot
	// Checking: every move gives check.
	Checking
)

// pieceSet holds one bit for each ID.
type pieceSet uint32

const everyPiece = ^pieceSet(0)

// pursuit narrows down, move by move, whom one side has chased throughout.
type pursuit struct{ chased, pinned pieceSet }

// JudgeLoop rules on the last plies moves, which lead from a position back to
// itself. It returns the side that loses and why, or NoOffence for a draw.
// The board ends as it began, and with room for two more plies nothing is
// allocated.
func (b *Board) JudgeLoop(plies int) (offence Offence, loser Side) {
	var checks [2]int
	for ago := range plies {
		if step := b.Ago(ago); step.InCheck {
			checks[step.Moved.Side()]++
		}
	}
	var grades [2]Offence
	var pursuits [2]pursuit
	for side, count := range checks {
		switch count {
		case plies / 2:
			grades[side] = Checking
		case 0:
			pursuits[side] = pursuit{everyPiece, everyPiece}
		}
	}
	if grades == [2]Offence{} {
		b.retrace(plies, &pursuits)
		grades = [2]Offence{pursuits[Red].grade(), pursuits[Black].grade()}
	}
	switch {
	case grades[Red] > grades[Black]:
		return grades[Red], Red
	case grades[Black] > grades[Red]:
		return grades[Black], Black
	}
	return NoOffence, Red
}

func (p pursuit) grade() Offence {
	switch {
	case p.chased&p.pinned != 0:
		return ChasingPinnedChariot
	case p.chased != 0:
		return Chasing
	}
	return NoOffence
}

// retrace takes back moves while either side may still be chasing, and then
// makes them again. A move chases what it newly puts under threat.
func (b *Board) retrace(plies int, pursuits *[2]pursuit) {
	if plies == 0 || pursuits[Red].chased|pursuits[Black].chased == 0 {
		return
	}
	move, p := b.now.Move, &pursuits[b.Turn().Opponent()]
	if p.chased != 0 {
		p.pinned &= b.chariotsPinnedByHorse()
		b.Pass()
		p.chased = b.threatened(p.chased)
		b.Unmake()
	}
	b.Unmake()
	if p.chased != 0 {
		p.chased &^= b.threatened(p.chased)
	}
	b.retrace(plies-1, pursuits)
	b.Make(move)
}

// chariotsPinnedByHorse returns the chariots of the side to move that block
// the leg of a horse aimed at their general.
func (b *Board) chariotsPinnedByHorse() (pinned pieceSet) {
	general, chariot := b.General(b.turn), NewPiece(b.turn, Chariot)
	for _, horse := range b.Places(b.turn.Opponent(), Horse) {
		if leg := horseLeg[general][horse]; b.pieces[leg] == chariot {
			pinned |= 1 << b.ids[leg]
		}
	}
	return pinned
}

// threatened returns those of the given pieces that the side to move threatens.
func (b *Board) threatened(among pieceSet) (victims pieceSet) {
	var captures MoveList
	b.Captures(&captures)
	for _, capture := range captures.All() {
		if victim := pieceSet(1) << b.ids[capture.To()]; among&^victims&victim != 0 && b.threatens(capture) {
			victims |= victim
		}
	}
	return victims
}

func (b *Board) threatens(capture Move) bool {
	from, to := capture.From(), capture.To()
	attacker, victim, defender := b.pieces[from].Kind(), b.pieces[to].Kind(), b.turn.Opponent()
	switch {
	case attacker == General || attacker == Pawn:
		return false
	case victim == General || victim == Pawn && to.Half() == defender:
		return false
	case !b.Legal(capture):
		return false
	case attacker == victim && b.Reaches(to, from) && !b.exposes(NewMove(to, from), defender):
		return false // an offer to exchange
	case victim == Chariot && (attacker == Horse || attacker == Cannon):
		return true // protected or not
	}
	return !b.recapturable(capture)
}

// recapturable judges protection on the board after the capture, where a
// protector may turn out to be pinned or to have lost its screen.
func (b *Board) recapturable(capture Move) bool {
	b.Make(capture)
	defer b.Unmake()
	for _, from := range b.Army(b.turn) {
		if from != Nowhere && b.Reaches(from, capture.To()) && b.Legal(NewMove(from, capture.To())) {
			return true
		}
	}
	return false
}
