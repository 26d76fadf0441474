package playing_test

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
	"xiangqibot/bot/internal/text"
)

var passedOn = regexp.MustCompile(`\?start=(\S+)|game:(\S+)`)

// friends returns three people, each in their own chat with the bot.
func friends(w *world.World) (ann, ben, cat world.Person) {
	in := func(name string) world.Person { return w.Person(fake.Member{Name: name, Locale: "en-US"}).InPrivate() }
	return in("ann"), in("ben"), in("cat")
}

// opens has someone follow an invitation's link on Telegram, or send its code on Discord.
func opens(p world.Person, invitation world.Reply) world.Reply {
	p.World.T.Helper()
	secret := passedOn.FindStringSubmatch(invitation.Text)
	invitation.Want(secret != nil, "a link or a code")
	if p.World.OnDiscord() {
		return p.Types("/accept", fake.Option("game", secret[2]))
	}
	return p.Writes("/start " + secret[1])
}

func takes(p world.Person, invitation world.Reply) world.Reply {
	p.World.T.Helper()
	answer := opens(p, invitation)
	if answer.Picture == nil {
		return p.PressesOn(answer, answer.Buttons[0].Label)
	}
	return answer
}

// latest returns the last message in someone's room.
func latest(p world.Person) world.Reply {
	messages := p.World.Messages(p.Room)
	return p.World.Reply(messages[len(messages)-1])
}

func TestFriendsWhoShareNoGroupPlayInTheirOwnChats(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		ann, ben, _ := friends(w)
		invitation := ann.Types("/challenge").Withholds("Accept").Withholds("rated")
		w.Restart(time.Minute)
		waiting := takes(ben, invitation).Says("Waiting for ann to move").Withholds("炮2").Pings()
		first := latest(ann).Says("your move", "Pick a piece").Pings(ann)
		first.Want(!bytes.Equal(first.Picture, waiting.Picture), "each side at the bottom of its own board")

		ann.Presses("炮二")
		moved := ann.Presses("炮二平五").Says("Waiting for ben").Pings()
		moved.Want(moved.ID == first.ID, "an edit for the one who moved")
		latest(ben).Says("炮二平五").Pings(ben)
		w.Restart(time.Minute)
		ben.Moves("马8进7").Pings()
		latest(ann).Pings(ann)
		ben.Types("/games").Says("#1 vs ann")

		ben.Presses("#1")
		ben.Presses("Undo").Says("asked ann for a takeback").Withholds("Accept")
		latest(ann).Says("ben asks to take back").Pings(ann)
		ann.Presses("Accept takeback")
		ben.Moves("h9g7")
		ann.Types("/void game=1").Says("cannot be voided")
		ann.Types("/resign")
		latest(ben).Says("ben wins").Pings(ben)
		ben.Types("/rank").Says("won 1")
		ann.Types("/rank").Says("lost 1")

		ben.Presses("Rematch").Offers("Withdraw").Withholds("Accept")
		latest(ann).Says("#2 🔴ben vs ⚫ann").Withholds("Swap").Pings(ann)
		ann.Presses("Accept")
		latest(ben).Pings(ben)
		ben.Moves("h2e2")
		ann.Types("/draw")
		ben.Types("/accept").Says("Draw")
		latest(ann).Says("Draw").Pings(ann)
	})
}

func TestAnInvitationIsUsedOnceAndShowsNobodyAnythingElse(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		ann, ben, cat := friends(w)
		ann.Types("/challenge rated=true").Says("not rated")
		invitation := ann.Types("/challenge")
		opens(ann, invitation).Offers("Withdraw")
		opens(cat.In(world.Club), invitation).Refuses("your own chat")
		for _, line := range []string{"/accept game=1", "/board game=1"} {
			cat.Types(line).Says("no game #1")
			cat.In(world.Club).Types(line).Says("no game #1")
		}
		own := cat.Types("/help")
		cat.AnswerTo(w.PressButton(cat.Member, own.Message, fake.Button{Label: "made up", Payload: "1:take:0:1:"})).Says("not open")
		cat.Types("/accept game=XQ-AAAAAAAAAAAAAAAA").Says("not open")

		takes(ben, invitation)
		opens(cat, invitation).Says("not open").Omits("ann").Omits("ben")
		opens(ben, invitation).HasPicture()
		cat.Types("/board game=1").Says("no game #1")
	})
}

func TestAnInvitationEndsByWithdrawalByTimeOrWithItsMaker(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		ann, ben, _ := friends(w)
		withdrawn, lapsed := ann.Types("/challenge"), ann.Types("/challenge")
		ann.PressesOn(withdrawn, "Withdraw").Says("withdrawn")
		opens(ben, withdrawn).Says("not open")
		w.Pass(3 * text.Day)
		w.Await(fake.HasText("The challenge lapsed"))
		opens(ben, lapsed).Says("not open")
		orphan := ann.Types("/challenge")
		ann.Types("/forget")
		ann.Presses("Forget")
		opens(ben, orphan).Says("not open")
	})
}

func TestEitherFriendCanBeForgotten(t *testing.T) {
	world.OnBoth(t, func(t *testing.T, w *world.World) {
		ann, ben, cat := friends(w)
		takes(ben, ann.Types("/challenge"))
		takes(ann, cat.Types("/challenge"))
		ann.Types("/forget")
		ann.Presses("Forget")
		w.Restart(time.Minute)
		for _, left := range []world.Person{ben, cat} {
			latest(left).Says("Former member", "wins").Pings(left)
			left.Presses("Rematch").Omits("wants a game")
		}
		if bytes.Contains(w.Stored(), []byte(w.User(ann.Member).ID)) {
			t.Error("her id is still stored")
		}
	})
}

func TestAFriendsClockRunsInTheirOwnChat(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		ann, ben, _ := friends(w)
		takes(ben, ann.Types("/challenge side=black time=10+5")).Says("🔴10:00 · ⚫10:00")
		begun := latest(ann).Says("Waiting for ben")
		begun.Want(!begun.Edited, "a new message, which tells her that the game is on")
		w.Pass(time.Minute)
		ben.Moves("h2e2").Says("🔴9:05")
		ann.Moves("h9g7")
		w.Pass(10 * time.Minute)
		for _, p := range []world.Person{ann, ben} {
			ended := w.Reply(w.Await(fake.In(p.Room), fake.HasText("ran out of time")))
			ended.Want(!ended.Edited, "a new message")
		}
		w.WantResult(1, game.BlackWins, game.OutOfTime)
	})
}

func TestAFriendCannotBeAskedForARematchOverAndOver(t *testing.T) {
	w := world.New(t, "telegram")
	ann, ben, _ := friends(w)
	takes(ben, ann.Types("/challenge"))
	over := ann.Types("/resign")
	for range 3 {
		ann.PressesOn(ann.PressesOn(over, "Rematch"), "Withdraw")
	}
	ann.PressesOn(over, "Rematch").Says("several times")
}

func TestTheShareButtonCarriesTheLink(t *testing.T) {
	ann, _, _ := friends(world.New(t, "telegram"))
	invitation := ann.Types("/challenge")
	share, _ := invitation.Button("Send to a friend")
	address, err := url.Parse(share.URL)
	invitation.Want(err == nil && address.Path == "/share/url" && strings.HasSuffix(invitation.Text, "\n"+address.Query().Get("url")), "its link on the button")
}

func TestFromStartToAFinishedGameByTapsAlone(t *testing.T) {
	for locale, labels := range map[string][]string{
		"zh-CN": {"挑战", "生成邀请", "将死"}, "zh-TW": {"挑戰", "產生邀請", "將死"},
		"en-US": {"Challenge", "invitation", "checkmate"}, "vi": {"Thách đấu", "Tạo lời mời", "chiếu hết"},
	} {
		t.Run(locale, func(t *testing.T) {
			w := world.New(t, "telegram")
			players := []world.Person{w.Person(fake.Member{Name: "ann", Locale: locale}).InPrivate(), w.Person(fake.Member{Name: "ben", Locale: locale}).InPrivate()}
			players[0].Types("/start")
			players[0].Presses(labels[0])
			takes(players[1], players[0].Presses(labels[1]))
			for ply, move := range strings.Fields(doubleCannonMate) {
				for _, ending := range []string{move[:2], move} {
					p := players[ply%2]
					card := latest(p)
					i := slices.IndexFunc(card.Buttons, func(b fake.Button) bool { return strings.HasSuffix(b.Payload, ":"+ending) })
					p.AnswerTo(w.PressButton(p.Member, card.Message, card.Want(i >= 0, "a button for %s", ending).Buttons[i]))
				}
			}
			for _, p := range players {
				latest(p).Says(labels[2])
			}
		})
	}
}
