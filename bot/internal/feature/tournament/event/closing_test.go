package event

import (
	"fmt"
	"testing"
)

func TestOnlyAPlayerWhoIsOutOfTimeLosesAtTheClose(t *testing.T) {
	for plies, results := range [][2]Result{{Void, BlackByForfeit}, {Void, RedByForfeit}, {Drawn, BlackWins}, {Drawn, RedWins}} {
		want(t, fmt.Sprint("in time after ", plies), string(Unfinished{Plies: plies}.Result()), string(results[0]))
		want(t, fmt.Sprint("out of time after ", plies), string(Unfinished{Plies: plies, OutOfTime: true}.Result()), string(results[1]))
	}
}

func TestANoShowWinsNothingAtTheClose(t *testing.T) {
	e := played(RoundRobin, 4, "1?4 2?3 / 4?3 1?2 / 2?4 3?1")
	games := []Unfinished{{Plies: 1, OutOfTime: true}}
	for place := 1; place < len(e.Pairings); place++ {
		games = append(games, Unfinished{Place: place, OutOfTime: true})
	}
	e.Close(games)
	want(t, "points", column(e, func(s Standing) string { return fmt.Sprint(s.Player, ":", s.Points) }), "1:4 4:0 2:0 3:0")
}

func TestNeitherAByeNorANoShowEarnsAMedal(t *testing.T) {
	for rounds, honoured := range map[string]bool{
		"bye:1 / 1*2": false, "2-1 / 1-3": false, "2-1": true, "2-1 / 1-3 / 1>4": true, "1+2 / 1-3": true, "1=2": true,
	} {
		if got := played(RoundRobin, 4, rounds).Honoured(1); got != honoured {
			t.Errorf("after %s: %t", rounds, got)
		}
	}
}

func TestTheByeDoesNotRewardANoShow(t *testing.T) {
	e := played(Swiss, 5, "1+4 3>2 bye:5")
	if e.PairRound(); e.Pairings[len(e.Pairings)-1].Red != 2 {
		t.Errorf("round 2 is %s", written(e, 2))
	}
}

func TestTheByePassesOverAWinnerByForfeit(t *testing.T) {
	e := played(Swiss, 6, "1+4 5>2 3>6 / 2>1 5>3 bye:6")
	e.Players[3].Exit = Withdrew
	e.Rounds = 3
	e.PairRound()
	if bye := e.Pairings[len(e.Pairings)-1]; !bye.Bye() || bye.Red == 1 || bye.Red == 6 {
		t.Errorf("round 3 is %s", written(e, 3))
	}
	// Where all who are left have won by forfeit, one of them has it after all.
	e = played(Swiss, 6, "1+4 2+5 3+6")
	e.Players[3].Exit, e.Players[4].Exit, e.Players[5].Exit = Withdrew, Withdrew, Withdrew
	if !e.PairRound() {
		t.Error("no round was paired")
	}
}
