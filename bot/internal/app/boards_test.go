package app_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

var boardSeeds = flag.Int("boards.seeds", 6, "how many members TestWhereATypedMoveLands follows")

// A juggler is one member with several boards open, in several channels.
type juggler struct {
	*stage
	*rand.Rand
	games int64
	// puzzleIn is the channel of their puzzle, if they have one.
	puzzleIn string
}

var (
	juggling = chat.User{ID: "juggler", Name: "juggler"}
	channels = []string{"north", "south", "empty"}
)

func (j *juggler) types(who chat.User, channel, line string, mentioned *chat.User) {
	r := chat.Request{From: who, Place: chat.Place{Server: "club", Channel: channel}, Locale: "en", Mentioned: mentioned}
	r.Command, r.Text, _ = strings.Cut(line, " ")
	j.now = j.now.Add(time.Second)
	j.handle(r)
}

func (j *juggler) openBoards() {
	for i := range 2 + j.IntN(3) {
		channel, side := channels[j.IntN(2)], []string{"red", "black"}[j.IntN(2)]
		if j.games++; i == 0 && j.IntN(2) == 0 {
			j.types(juggling, channel, "play 1 "+side, nil)
			continue
		}
		rival := chat.User{ID: fmt.Sprint("rival", j.games), Name: "rival"}
		j.types(juggling, channel, "challenge rated "+side, &rival)
		j.types(rival, channel, "accept", nil)
	}
	if j.IntN(2) == 0 {
		j.puzzleIn = channels[j.IntN(len(channels))]
		j.types(juggling, j.puzzleIn, "puzzle", nil)
	}
}

// A seat is one of the member's games, as it stands.
type seat struct {
	*play.Game
	side    engine.Side
	channel string
}

func (s seat) onTurn() bool { return s.Turn() == s.side }

func (s seat) takes(written string) bool {
	_, err := s.Course.Position().ReadMove(written)
	return s.onTurn() && err == nil
}

func (j *juggler) seats() (seats []seat) {
	err := j.app.DB.Read(j.t.Context(), func(tx *store.Tx) error {
		for id := range j.games {
			g, err := play.Load(tx, id+1)
			if err != nil {
				return err
			}
			channel, err := tx.Channel(g.ChannelID)
			if err != nil {
				return err
			}
			seats = append(seats, seat{g, g.Host, channel.OutsideID})
		}
		return nil
	})
	if err != nil {
		j.t.Fatal(err)
	}
	return seats
}

// moveFor writes a move for the member's side of a game, whether or not it is their
// turn. Pawn and cannon moves read alike for both sides, so they are favoured.
func (j *juggler) moveFor(s seat, notation engine.Notation) string {
	position := s.Course.Position()
	if !s.onTurn() {
		position, _ = position.Play(position.LegalMoves()[0])
	}
	moves := view.InMenuOrder(position)
	for {
		move := moves[j.IntN(len(moves))]
		if piece, _ := position.At(move.From); piece.Kind == engine.Pawn || piece.Kind == engine.Cannon || j.IntN(5) == 0 {
			return position.Name(move, notation)
		}
	}
}

// The member types a move for one of their games, in any channel. Where it
// lands is held against the rules, from the member's side.
func TestWhereATypedMoveLands(t *testing.T) {
	var played, heldBack int
	for seed := range *boardSeeds {
		j := &juggler{stage: newStage(t, chat.Traits{PrivateReplies: true, OwnsCommands: true}), Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
		j.openBoards()
		for range 25 {
			before := j.seats()
			meant := before[j.IntN(len(before))]
			if meant.Ended() {
				break
			}
			if !meant.onTurn() && j.IntN(2) == 0 {
				reply := meant.Course.Position().LegalMoves()[j.IntN(len(meant.Course.Position().LegalMoves()))]
				j.types(chat.User{ID: fmt.Sprint("rival", meant.ID), Name: "rival"}, meant.channel, "move "+reply.String(), nil)
				continue
			}
			notation := []engine.Notation{engine.Chinese, engine.Chinese, engine.WXF, engine.ICCS}[j.IntN(4)]
			m := typing{meant: meant, written: j.moveFor(meant, notation), sided: notation == engine.Chinese, channel: channels[j.IntN(len(channels))]}
			if m.numbered, m.underPuzzle = j.IntN(6) == 0, m.channel == j.puzzleIn; m.numbered {
				j.types(juggling, m.channel, fmt.Sprint("move #", meant.ID, " ", m.written), nil)
			} else {
				j.types(juggling, m.channel, "move "+m.written, nil)
			}
			var landed *seat
			for i, after := range j.seats() {
				if len(after.Moves) != len(before[i].Moves) {
					landed, played = &before[i], played+1
				}
			}
			if landed == nil && slices.ContainsFunc(before, func(s seat) bool { return s.takes(m.written) }) {
				heldBack++
			}
			if fault := m.fault(before, landed); fault != "" {
				t.Fatalf("seed %d: %s for game %d, typed in %s, %s; the answer is %q", seed, m.written, meant.ID, m.channel, fault, j.shown[len(j.shown)-1].Text)
			}
		}
	}
	if t.Logf("%d moves were played and %d held back", played, heldBack); played < 10 || heldBack < 10 {
		t.Error("too little was tried")
	}
}

// A typing is one move, as the member typed it.
type typing struct {
	meant                        seat
	written, channel             string
	sided, numbered, underPuzzle bool
}

func (m typing) fault(all []seat, landed *seat) string {
	all = slices.DeleteFunc(slices.Clone(all), func(s seat) bool { return s.Ended() })
	near := slices.DeleteFunc(slices.Clone(all), func(s seat) bool { return s.channel != m.channel })
	if len(near) == 0 && !m.underPuzzle {
		near = all
	}
	isNear := func(game seat) bool { return slices.ContainsFunc(near, func(s seat) bool { return s.ID == game.ID }) }
	// A rival could have been meant just as well.
	rival := slices.ContainsFunc(near, func(s seat) bool {
		return s.ID != m.meant.ID && s.takes(m.written) && (!m.sided || s.side == m.meant.side)
	})
	switch {
	case landed == nil && m.meant.takes(m.written) && (m.numbered || isNear(m.meant) && !rival && !m.underPuzzle):
		return "was not played, though nothing else fits"
	case landed == nil:
	case m.numbered && landed.ID != m.meant.ID:
		return "did not go by its number"
	case m.numbered:
	case !isNear(*landed):
		return "left its channel"
	case landed.BetweenMembers() && m.sided && landed.side != m.meant.side:
		return "was played for the other side, where it cannot be taken back"
	case isNear(m.meant) && m.meant.takes(m.written) && (rival || landed.ID != m.meant.ID):
		return "was played on a guess"
	}
	return ""
}

func TestAMoveForTheOtherSideIsOfferedButNotPlayed(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob, "rated=true")
		// With one board open, either way of writing is accepted.
		w.Alternate(w.Alice, w.Bob, "卒1进1 兵一进一")
		w.StartGame(w.Carol, w.Alice)
		w.Alice.Moves("卒7进1").Refuses("not your turn in #2").Offers("#1 vs bob · c3→c4 兵七进一")
		w.Alice.Moves("兵7进1").Refuses("was not played")
		w.WantMoves(1, "i3i4 a6a5")
		w.Alice.Presses("#1 vs bob")
		w.WantMoves(1, "i3i4 a6a5 c3c4")
	})
}

func TestAMoveUnderAPuzzleStaysThereEvenOnceItIsOver(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		solver := w.Alice.In(fake.Room{Server: world.Club.Server, Channel: "puzzles"})
		solver.Types("/puzzle")
		solver.Presses("Solution")
		solver.Moves("h2e2").Refuses("no puzzle open").Offers("#1 vs bob")
		w.WantMoves(1, "")
		w.Pass(time.Hour)
		solver.Moves("h2e2")
		w.WantMoves(1, "h2e2")
	})
}

func TestWhatIsTypedForAGameThatHasJustGoneReachesNoOther(t *testing.T) {
	for answer, lose := range map[string]func(*world.World){
		"#2 is over": func(w *world.World) { w.Carol.Types("/resign") },
		"#2 is damaged": func(w *world.World) {
			w.Write(func(tx *store.Tx) error { return tx.Exec("UPDATE games SET moves = '?' WHERE id = 2") })
		},
	} {
		t.Run(answer, func(t *testing.T) {
			w, other := world.New(t, "discord"), fake.Room{Server: world.Club.Server, Channel: "other"}
			w.StartGame(w.Alice.In(other), w.Bob.In(other), "rated=true")
			w.StartGame(w.Carol, w.Alice)
			lose(w)
			w.Alice.Moves("卒7进1").Refuses(answer)
			w.Alice.Moves("P7+1").Refuses(answer)
			w.Alice.Types("/resign").Refuses(answer)
			w.Dana.Types("/games show=live").Says("#1 alice vs bob")
			if g := w.Game(1); g.Ended() || len(g.Moves) > 0 {
				t.Errorf("the other game is %s, with the moves %v", g.State, g.Moves)
			}
		})
	}
}

func TestResigningUnderAnotherBoardNeverEndsAGameElsewhereUnasked(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		solver, voter := w.Alice.In(fake.Room{Server: world.Club.Server, Channel: "puzzles"}), w.Alice.In(fake.Room{Server: world.Club.Server, Channel: "votes"})
		solver.Types("/puzzle")
		solver.Types("/resign").Refuses("no game here").Offers("#1 vs bob")
		w.Dana.In(voter.Room).Types("/vote level=1")
		voter.Types("/resign").Omits("no game here")
		if w.Game(1).Ended() {
			t.Error("the game has ended")
		}
	})
}
