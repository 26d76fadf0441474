package vote_test

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

const start = "/vote time=1m level=1"

func stored[T any](w *world.World, statement string) (value T) {
	w.T.Helper()
	w.Read(func(tx *store.Tx) (err error) {
		value, err = store.Value[T](tx, statement)
		return err
	})
	return value
}

func shown(w *world.World, words ...string) world.Reply {
	w.T.Helper()
	conditions := []fake.Condition{fake.HasPicture, func(m fake.Message) bool { return len(m.Buttons) > 0 && m.OnlyFor == "" }}
	for _, text := range words {
		conditions = append(conditions, fake.HasText(regexp.QuoteMeta(text)))
	}
	return w.Reply(w.Await(conditions...))
}

// answered returns the private answer to a line, without waiting for the card to gather votes.
func answered(p world.Person, line string) world.Reply {
	p.World.T.Helper()
	return p.World.Reply(p.Send(line).Await(func(m fake.Message) bool { return m.Picture == nil && p.World.IsNews(m) }))
}

func votes(p world.Person, choice string) world.Reply {
	p.World.T.Helper()
	return answered(p, "/vote move="+choice).IsPrivate()
}

func TestVotesAreTappedOrTypedAndChangedAndTheLeaderIsPlayed(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		first := w.Alice.Types(start).HasPicture().Says("No votes yet", "Voting closes")
		pad := w.Alice.PressesOn(first, "炮二").IsPrivate()
		w.PressOn(w.Alice.Member, pad.Message, "炮二平五").Await(fake.HasText("Your vote: 炮二平五"))
		answered(w.Bob, "/move move=马二进三").Says("Your vote: 马二进三")
		votes(w.Carol, "h0g2")
		votes(w.Carol, "C2=5").Says("now 炮二平五", "in place of 马二进三")
		shown(w, "1. 炮二平五 (cannon h2→e2) · 2 votes", "2. 马二进三 (horse h0→g2) · 1 vote", "3 voted: carol, bob, alice").Offers("👍 h2→e2 炮二平五")

		w.Pass(time.Minute)
		second := shown(w, "The channel: 炮二平五", "2 of 3", "Bot: ")
		w.Bob.PressesOn(first, "Resign").Refuses("not counted")
		w.PressOn(w.Bob.Member, second.Message, "Resign").Await(fake.HasText("Your vote: Resign"))
		w.Pass(time.Minute)
		last := shown(w, "Bot wins: Red resigned").Says("alice · 1/1", "carol · 1/1").Omits("bob").Offers("Study", "Rematch")

		file := w.Bob.PressesOn(last, "PGN").File
		game, err := record.NewReader(bytes.NewReader(file.Data), record.ReadOptions{}).Next()
		if err != nil || game.Result != "0-1" || game.Game.Plies() != 2 || game.Game.Moves()[0].String() != "h2e2" {
			t.Errorf("the file is %s (%v)", file.Data, err)
		}
		for _, tag := range []string{`[TimeControl "-"]`, `[Termination "normal"]`} {
			if !bytes.Contains(file.Data, []byte(tag)) {
				t.Errorf("the file lacks %s:\n%s", tag, file.Data)
			}
		}
		w.Bob.PressesOn(last, "Rematch").Says("move 1")
		w.Carol.PressesOn(last, "Rematch").Refuses("already has")
	})
}

func TestATieGoesToTheMoveProposedFirstThoughItsProposerHasLeftIt(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	votes(w.Alice, "h2e2")
	votes(w.Bob, "c3c4")
	votes(w.Carol, "h2e2")
	votes(w.Alice, "a0a1")
	votes(w.Bob, "c3c4")
	w.Pass(time.Minute)
	shown(w, "The channel: 炮二平五", "1 of 3")
}

func TestAHundredTypedVotesCostAGroupAFewCalls(t *testing.T) {
	w := world.New(t, "telegram", world.Gathering)
	w.Alice.Types(start)
	before := len(w.History())
	for i := range 100 {
		w.Person(fake.Member{Name: fmt.Sprint("voter", i)}).Send("/vote move=" + []string{"h2e2", "h2e2", "h2e2", "c3c4"}[i%4])
	}
	w.Until("every vote", func() bool { return stored[int](w, "SELECT COUNT(*) FROM vote_ballots") == 100 })
	w.Pass(time.Minute)
	shown(w, "The channel: 炮二平五", "75 of 100", "Bot: ")
	if calls := len(w.History()) - before; calls > 12 {
		t.Errorf("%d calls", calls)
	}
}

func TestAVoteThatCrossesTheCloseIsCountedOnceOrRefused(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	votes(w.Alice, "h2e2")
	card := shown(w, "1 voted")
	w.Pass(time.Minute)
	counted := 1
	for i := 0; ; i++ {
		name := fmt.Sprint("voter", i)
		answer := w.PressOn(fake.Member{Name: name}, card.Message, "👍").Await(func(m fake.Message) bool { return m.OnlyFor == name && w.IsNews(m) })
		if strings.Contains(answer.Text, "not counted") {
			break
		}
		w.Reply(answer).Says("Your vote")
		counted++
	}
	shown(w, fmt.Sprintf("%d of %d", counted, counted), "No votes yet")
	if ballots := stored[int](w, "SELECT COUNT(*) FROM vote_ballots"); ballots != counted {
		t.Errorf("%d ballots are stored, and %d were acknowledged", ballots, counted)
	}
}

func TestWithoutVotesTheTimeIsExtendedAndThenTheGameIsPutAside(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types(start + " side=black").Says("Bot: ")
		for i := range 3 {
			w.Pass(time.Minute)
			shown(w, fmt.Sprintf("extended (%d of 3)", i+1))
		}
		w.Pass(time.Minute)
		card := shown(w, "put aside")
		w.Bob.Moves("h9g7").Refuses("no game")
		w.Bob.PressesOn(card, "Resume").Says("Voting closes")
		votes(w.Bob, "h9g7").Says("马8进7")
	})
}

func TestAnOutageIsNotChargedAndLosesNoVote(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types(start)
		w.Alice.Types("/vote move=h2e2")
		w.Restart(time.Hour)
		w.Bob.Types("/vote").Says("1 voted")
		w.Until("the close to be moved", func() bool {
			return stored[time.Time](w, "SELECT due_at FROM jobs WHERE kind = 'vote-close'").Equal(w.Now().Add(time.Minute))
		})
		w.Pass(time.Minute)
		shown(w, "The channel: 炮二平五")
	})
}

func TestTheBotDeclinesAnEarlyDrawAndTakesOneWhenWorse(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	votes(w.Alice, "求和")
	w.Pass(time.Minute)
	shown(w, "hardly begun").Withholds("draw")
	votes(w.Alice, "draw").Refuses("already declined")

	// Twenty plies in which Black gives both chariots away.
	const moves = "h2e2 a9a8 h0g2 a8d8 i0h0 d8d1 h0h1 i9i8 h1d1 i8d8 d1d8 a6a5 d8d1 i6i5 b0c2 c6c5 a0a1 g6g5 d0e1 d9e8"
	w.Write(func(tx *store.Tx) error {
		return tx.Exec("UPDATE games SET moves = $1", strings.ReplaceAll(moves[:len(moves)-len(" d0e1 d9e8")]+" ", " ", ",1,0 "))
	})
	// The bot goes by what it thought of its last move.
	votes(w.Alice, "d0e1")
	w.Pass(time.Minute)
	shown(w, "move 11")
	votes(w.Alice, "draw")
	w.Pass(time.Minute)
	shown(w, "Draw: by agreement")
}

// outOfBook has the channel make a move that no book has, and the bot answer it.
func outOfBook(t *testing.T) *world.World {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	votes(w.Alice, "e0e1")
	w.Pass(time.Minute)
	shown(w, "Bot: ")
	return w
}

func TestThePositionIsBehindTheGateUntilTheGameEnds(t *testing.T) {
	w := outOfBook(t)
	position := world.PositionAfter(t, strings.Fields(world.MovesOf(w.Game(1)))...)
	w.Bob.InPrivate().Types("/settings setting=language value=en")
	w.Bob.InPrivate().Types("/analyze fen=" + position.Mirrored().FEN()).Says("A channel is voting")
	w.Alice.Types("/hint").Refuses("A channel is voting")

	w.Bob.PressesOn(w.Bob.Types("/vote move=stop"), "End").Refuses("Only an admin")
	w.Dana.PressesOn(w.Dana.Types("/vote move=stop"), "End").Says("without a result")
	w.Read(func(tx *store.Tx) error { return fairplay.Check(tx, position) })
}

func TestTheVotedPositionCannotBePlayedIntoAgainstTheBot(t *testing.T) {
	w := outOfBook(t)
	moves := strings.Fields(world.MovesOf(w.Game(1)))
	bob := w.Bob.In(fake.Room{Server: world.Club.Server, Channel: "other"})
	bob.Types("/play side=black fen=" + world.PositionAfter(t, moves[0]).FEN())
	bob.Send("/move move=" + moves[1]).Await(fake.HasText("others are playing"))
	w.WantMoves(2, moves[1])
}

func TestTheBotAnswersNoPositionFromAVotersOwnGame(t *testing.T) {
	w := world.New(t, "discord")
	other := fake.Room{Server: world.Club.Server, Channel: "other"}
	w.StartGame(w.Bob.In(other), w.Alice.In(other))
	w.Bob.In(other).Moves("e0e1")
	w.Alice.Types(start)
	votes(w.Alice, "e0e1")
	w.Pass(time.Minute)
	w.Await(fake.HasText("voter's own game"))
	w.Alice.In(other).Types("/resign")
	w.Pass(time.Minute)
	shown(w, "The channel: 帅五进一", "Bot: ")
}

func TestAForgottenMembersVoteIsTakenOut(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.Alice.Types(start)
		votes(w.Alice, "h2e2")
		votes(w.Bob, "c3c4")
		w.Alice.PressesOn(answered(w.Alice, "/forget"), "Forget me")
		shown(w, "1 voted: bob")
		w.Pass(time.Minute)
		shown(w, "The channel: 兵七进一", "1 of 1")
	})
}

func TestADeletedChannelsGameIsPutAside(t *testing.T) {
	w := world.New(t, "discord")
	room := fake.Room{Server: world.Club.Server, Channel: "doomed"}
	w.Alice.In(room).Types(start)
	w.Alice.In(room).Types("/vote move=h2e2")
	w.Close(room)
	// The bot learns of it from the card that it cannot send.
	for _, state := range []string{"moves LIKE '% %'", "aside"} {
		w.Pass(time.Minute)
		w.Until(state, func() bool {
			return stored[bool](w, "SELECT aside OR "+state+" FROM votes JOIN games g ON g.id = game_id")
		})
		w.Settle()
	}
	if left := stored[int](w, "SELECT (SELECT COUNT(*) FROM jobs) + (SELECT COUNT(*) FROM guarded_positions)"); left != 0 {
		t.Errorf("%d jobs and guards are left", left)
	}
}

func TestOthersVotesTakeNoMoveFromAMembersOwnGame(t *testing.T) {
	w := world.New(t, "telegram")
	w.Bob.Types("/play level=1")
	w.Pass(time.Second)
	card := w.Alice.Types(start)
	votes(w.Carol, "h2e2")
	w.Bob.Moves("c3c4")
	if moves := world.MovesOf(w.Game(1)); !strings.HasPrefix(moves, "c3c4") {
		t.Errorf("the game has the moves %q", moves)
	}
	w.Say(w.Bob.Member, world.Club, "马二进三", fake.ReplyTo(card.Message)).Await(fake.HasText("Your vote: 马二进三"))
}

func TestBadInputIsRefusedByName(t *testing.T) {
	w := world.New(t, "telegram")
	for typed, refusal := range map[string]string{
		"h2e2": "no vote game", "3s": "from 10 seconds to 7 days", "8d": "from 10 seconds", "10+5": "from 10 seconds",
		"1m 11": "10", "1m h2e2": "not a time",
	} {
		w.Alice.Writes("/vote " + typed).Refuses(refusal)
	}
	w.Alice.InPrivate().Types("/vote").Says("/play")
	w.Alice.Writes("/vote 1m30s level 2 as black").Says("⚫The channel", "level 2", "1 minute 30 seconds")
	w.Bob.Writes("/vote 5m").Refuses("already has")
	w.Bob.Writes("/vote a9a0").Refuses("illegal")
}

func TestAServerRunsOnlySoManyGames(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	w.Write(func(tx *store.Tx) (err error) {
		g, err := play.Load(tx, 1)
		for i := 1; i < 25 && err == nil; i++ {
			g.ID = 0
			err = errors.Join(g.Save(tx), tx.Exec(`INSERT INTO votes (game_id, period, round, casts, closes_at, extensions, declined, updated_at)
				SELECT $1, period, round, casts, closes_at, extensions, declined, updated_at FROM votes WHERE id = 1`, g.ID))
		}
		return err
	})
	w.Bob.In(fake.Room{Server: world.Club.Server, Channel: "other"}).Types(start).Refuses("25 vote games")
}

func TestAFirstTimeVotersMoveIsCompleted(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	suggested := w.Suggest(w.Bob.Member, world.Club, "vote", fake.Option("move", "炮二平"))
	if !slices.ContainsFunc(suggested, func(b fake.Button) bool { return b.Payload == "h2e2" }) || len(suggested) >= len(engine.Start().LegalMoves())/4 {
		t.Errorf("suggested %v", suggested)
	}
}

func TestAVotedGameIsAGameLikeAnyOther(t *testing.T) {
	w := world.New(t, "discord")
	w.Alice.Types(start)
	votes(w.Alice, "h2e2")
	w.Pass(time.Minute)
	shown(w, "Bot: ")
	w.Bob.Types("/games show=live").Omits("#1")
	w.Alice.Types("/resign game=1").Omits("wins")
	votes(w.Alice, "resign")
	w.Pass(time.Minute)
	shown(w, "Bot wins")
	w.WantResult(1, game.BlackWins, game.Resigned)
	w.Until("the library to have it", func() bool { return stored[int](w, "SELECT COUNT(*) FROM library_games") == 1 })
	w.Bob.Types("/library query=bot").Says("The channel")
	w.Bob.Types("/replay game=1").Says("The channel").HasPicture()

	w.Alice.Types(start)
	w.Dana.Types("/void game=2")
	shown(w, "without a result")
	w.Alice.Types(start).Says("move 1")
}
