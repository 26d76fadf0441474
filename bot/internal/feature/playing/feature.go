// Package playing is games against the bot and between members, from the
// challenge to the last card. The rules of a game's life are in package game.
package playing

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/opponent"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

// The buttons on a game, beside those in package button.
const (
	pickButton     button.On[*engine.Square] = "pick"
	confirmButton  button.On[engine.Move]    = "confirm"
	backButton     button.Plain              = "back" // the card again, in place of a step
	undoButton     button.Plain              = "undo"
	redoButton     button.Plain              = "redo"
	drawButton     button.Plain              = "draw"
	acceptButton   button.Plain              = "accept"
	declineButton  button.Plain              = "decline"
	claimButton    button.Plain              = "claim"
	giveTimeButton button.Plain              = "time"
	gentlestButton button.Plain              = "gentlest"
	resignButton   button.On[engine.Side]    = "resign"
	flipButton     button.On[engine.Side]    = "flip"    // the side to have at the bottom
	rematchButton  button.On[string]         = "rematch" // a level as it is typed, or none for the same
	piecesButton   button.On[string]         = "pieces"  // a piece set
)

type feature struct {
	*command.Services
}

var (
	opponentOption = command.Option{Option: chat.Option{Name: "opponent", Type: chat.MemberOption}}
	adaptiveOption = command.Option{Option: chat.Option{Name: "adaptive", Type: chat.SwitchOption}, Choices: []command.Choice{
		{Name: "true", Aliases: "adaptive adapt auto yes 自适应 自適應"},
		{Name: "false", Aliases: "fixed no"},
	}}
	handicapOption = command.Option{Option: chat.Option{Name: "handicap"}, Choices: []command.Choice{
		{Name: string(engine.LeftHorse), Aliases: "left-horse 让马 讓馬 让左马 讓左馬 让单马 讓單馬 mã chấp-mã"},
		{Name: string(engine.TwoHorses), Aliases: "horses 让双马 讓雙馬 song-mã"},
		{Name: string(engine.NinePieces), Aliases: "nine 让九子 讓九子"},
	}}
)

// New returns the feature.
func New(services *command.Services) command.Feature {
	f := &feature{Services: services}
	return command.Feature{
		Commands:   f.commands(),
		Buttons:    f.buttons(),
		Cards:      map[string]outbox.Source{play.CardKind: f.content},
		Jobs:       map[string]job.Func{play.SearchJob: opponent.Opponent{Services: services, MustWait: mustWait}.Answer, play.ClockJob: f.tick},
		Boards:     f.boards,
		Board:      boardFor,
		OnPage:     onPage,
		BoardKinds: []string{view.GameKind},
		Forget: command.Forget{
			First:   func(r *command.Request) error { return r.Actor().Leave() },
			Deletes: []string{"adaptive_opponents.member_id"},
			Keeps:   []string{"games.creator_id", "games.red_id", "games.black_id", "games.notify_id", "games.offer_by_id"},
		},
	}
}

func (f *feature) commands() []command.Command {
	type options = []command.Option
	onGame, moveOption := options{command.GameOption}, command.MoveOption
	moveOption.Essential, moveOption.Complete = true, command.CompleteMove
	canUndo := func(g *play.Game) bool { return g.AllowsTakeback() }
	canRedo := func(g *play.Game) bool { return g.AgainstBot() && len(g.Undone) > 0 }
	return []command.Command{
		{Name: "play", Action: command.Writes(playBot), Options: options{command.SideOption, levelOption, clockOption, handicapOption, command.FENOption, adaptiveOption, command.OpeningOption}},
		{Name: "move", OnBoards: true, Action: command.Reads(move), Options: options{moveOption, command.GameOption}},
		{
			Name: "challenge", Action: command.Writes(challenge), OnMember: "menu-challenge",
			Options: options{opponentOption, command.SideOption, timeOption, command.RatedOption, handicapOption, command.FENOption},
		},
		{Name: "accept", Aliases: "同意 应战 應戰 đồng-ý", Casual: true, Action: command.Reads(accept), Options: options{gameOrCodeOption}},
		{Name: "decline", Aliases: "不同意 không-đồng-ý", Casual: true, Action: command.Reads(decline), Options: onGame},
		{Name: "games", Action: command.Reads(games), Options: options{command.MemberOption, showOption}},
		{Name: "board", OnBoards: true, Action: command.Reads(board), Options: options{command.GameOption, command.MemberOption, command.FENOption, command.PictureOption, command.OpeningOption}, Implied: isFEN},
		{Name: "undo", Aliases: "takeback xin-đi-lại", Casual: true, Action: typed(undoButton, game.Undo{}, canUndo), Options: onGame},
		{Name: "redo", Minor: true, Action: typed(redoButton, game.Redo{}, canRedo), Options: onGame},
		{Name: "draw", Aliases: "和棋 提和 hòa cầu-hòa", Casual: true, OnBoards: true, Action: typed(drawButton, game.OfferDraw{}), Options: onGame},
		{Name: "resign", Aliases: "投降 我认输 我認輸 我认输了 我認輸了 i-resign surrender give-up đầu-hàng xin-thua nhận-thua", OnBoards: true, Action: typed(button.AskResign, game.Resign{}), Options: onGame},
		{Name: "rematch", Aliases: "再来一局 再來一局 再来一盘 再來一盤 chơi-lại", Casual: true, Unlisted: true, Action: command.Writes(typedRematch)},
		{Name: "void", Minor: true, Works: command.InGroups, Action: command.Action{Run: void, Writes: true, Access: command.Admins}, Options: onGame},
	}
}

func (f *feature) buttons() map[button.Any]command.Action {
	changes := func(action game.Action) command.Action { return command.Writes(unlessStale(doing(action))) }
	return map[button.Any]command.Action{
		button.Show:      {Run: board, Linked: true},
		button.Play:      command.Writes(pressPlay),
		button.Propose:   command.Reads(pressChallenge),
		button.Challenge: command.Writes(challenge),
		termsButton:      command.Reads(pressTerms),
		lookButton:       {Run: followLink, Linked: true},
		takeButton:       command.Writes(pressTake),
		gentlestButton:   command.Writes(unlessStale(restartGently)),
		piecesButton:     command.Writes(onPressed(choosePieces)),
		backButton:       command.Reads(onPressed(f.back)),
		pickButton:       command.Reads(unlessStale(f.pick)),
		button.Move:      command.Writes(unlessStale(f.pressMove)),
		confirmButton:    command.Writes(unlessStale(f.pressMove)),
		undoButton:       changes(game.Undo{}),
		redoButton:       changes(game.Redo{}),
		drawButton:       changes(game.OfferDraw{}),
		acceptButton:     command.Writes(onPressed(asSeen(fresh(doing(game.Accept{}))))),
		declineButton:    changes(game.Decline{}),
		claimButton:      changes(game.Claim{}),
		giveTimeButton:   changes(game.GiveTime{}),
		button.AskResign: command.Reads(onPressed(f.askToResign)),
		resignButton:     command.Writes(unlessStale(pressResign)),
		button.Games:     command.Reads(games),
		listButton:       command.Reads(games),
		flipButton:       command.Reads(onPressed(flip)),
		rematchButton:    command.Writes(onPressed(rematch)),
	}
}
