package playing_test

import (
	"slices"
	"strings"
	"testing"

	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/testkit/fake"
	"xiangqibot/bot/internal/testkit/world"
)

func TestPlayersOwnWordsAreCommands(t *testing.T) {
	w := world.New(t, "telegram")
	ann, _, _ := friends(w)
	for i, words := range []string{"投降", "/投降", "đầu hàng", "/dau_hang", "give up"} {
		ann.Writes("/下棋一级")
		ann.Writes("/走棋炮二平五").Says("ann: 炮二平五", "level 1")
		ann.Writes("和棋").Says("The bot declines")
		ann.Writes(words)
		w.WantResult(int64(i+1), game.BlackWins, game.Resigned)
	}

	w.StartGame(w.Alice, w.Bob)
	w.Alice.Writes("/走棋炮二平五").Pings(w.Bob)
	w.Bob.Writes("/走棋马8进7").Pings(w.Alice)
	w.Alice.Writes("/和棋").Says("offers a draw")
	w.Bob.Writes("/同意").Says("by agreement")
}

func TestAMoveThatFitsOnlyWithRanksOneToTenIsOffered(t *testing.T) {
	world.OnBoth(t, func(_ *testing.T, w *world.World) {
		w.StartGame(w.Alice, w.Bob)
		// WXF's numbers are files, and a move that fits neither way keeps its own refusal.
		for _, move := range []string{"H3+4", "a5a7", "b0c3"} {
			w.Alice.Moves(move).IsPrivate().Omits("1 to 10")
		}
		w.Alice.Moves("horse to c3").Refuses("ranks 1 to 10").Offers("Horse b0→c2")
		w.Alice.Moves("h3e3").Refuses("ranks 1 to 10")
		w.WantMoves(1, "")
		w.Alice.Presses("Cannon h2→e2")
		offer := w.Bob.Moves("h10g8")
		if !w.OnDiscord() {
			offer = w.Bob.RepliesTo(w.Reply(w.Card(1, world.Club)), "H10-G8")
		}
		w.Bob.PressesOn(offer.Says("ranks 1 to 10"), "马8进7")
		w.WantMoves(1, "h2e2 h9g7")
	})
}

func TestThePiecesTakeAtMostSixRowsAndLeadWithTheReadersWords(t *testing.T) {
	w := world.New(t, "telegram")
	for locale, first := range map[string]string{"en-US": "Pawn a3 兵九", "vi": "Binh 9 兵九", "zh-CN": "兵九", "zh-TW": "兵九"} {
		p := w.Person(fake.Member{Name: strings.ReplaceAll(locale, "-", ""), Locale: locale}).InPrivate()
		card := p.Types("/play level=1")
		pieces := slices.DeleteFunc(slices.Clone(card.Buttons), func(b fake.Button) bool { return !strings.Contains(b.Payload, ":pick:") })
		card.Want(len(pieces) == 16 && pieces[15].Row < 6 && pieces[0].Label == first, "sixteen pieces in six rows, from %s on", first)
		before, _ := card.Button("炮二")
		after, _ := p.Moves("h2e2").Button("炮五")
		card.Want(after.Row == before.Row, "the cannon in its row")
	}
}
