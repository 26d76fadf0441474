package command

import (
	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
)

// An action is what a command or a button does, and who may ask for it.
type action struct {
	run    func(*call) (answer, error)
	access access
	// current is set on a button that plays nothing once its game has moved on.
	current bool
}

type access uint8

const (
	// members excludes only those who write as a group or a channel.
	members access = iota
	anyone
	// adminsSeeMore leaves the action to tell admins from the rest.
	adminsSeeMore
	// adminsChange lets anyone look, and only admins give an argument.
	adminsChange
	admins
)

// A command's description is the phrase command-NAME, and its name in Chinese
// menus is the phrase name-NAME.
type command struct {
	name    string
	options []option
	action
	unlisted bool
}

// commands is the one table of commands, in the order of the menu and of /help.
func commands() []command {
	onGame := []option{gameOption}
	botTerms := []option{sideOption, levelOption, handicapOption, fenOption}
	terms := []option{opponentOption, sideOption, timeOption, ratedOption, handicapOption}
	return []command{
		{name: "play", options: botTerms, action: action{run: (*call).playBot}},
		{name: "move", options: []option{moveOption, gameOption}, action: action{run: (*call).move}},
		{name: "challenge", options: terms, action: action{run: (*call).challenge}},
		{name: "accept", options: onGame, action: action{run: (*call).accept}},
		{name: "decline", options: onGame, action: action{run: (*call).decline}},
		{name: "games", options: []option{memberOption}, action: action{run: (*call).inbox}},
		{name: "board", options: []option{gameOption, memberOption, fenOption}, action: action{run: (*call).board}},
		{name: "moves", options: onGame, action: action{run: (*call).moveList}},
		{name: "undo", options: onGame, action: action{run: (*call).undo}},
		{name: "redo", options: onGame, action: action{run: (*call).redo}},
		{name: "draw", options: onGame, action: action{run: (*call).offerDraw}},
		{name: "resign", options: onGame, action: action{run: (*call).resign}},
		{name: "export", options: onGame, action: action{run: (*call).export}},
		{name: "import", options: []option{fileOption, textOption}, action: action{run: (*call).importRecord}},
		{name: "replay", options: onGame, action: action{run: (*call).replay}},
		{name: "hint", options: onGame, action: action{run: (*call).hint}},
		{name: "analyze", options: []option{gameOption, fenOption}, action: action{run: (*call).analyze}},
		{name: "review", options: onGame, action: action{run: (*call).review}},
		{name: "puzzle", options: []option{kindOption, answerOption}, action: action{run: (*call).puzzle}},
		{name: "rank", options: []option{memberOption}, action: action{run: (*call).rank}},
		{name: "level", options: []option{levelOption}, action: action{run: (*call).level, access: adminsChange}},
		{name: "settings", options: []option{settingOption(), valueOption}, action: action{run: (*call).settings, access: adminsSeeMore}},
		{name: "void", options: onGame, action: action{run: (*call).void, access: admins}},
		{name: "forget", action: action{run: (*call).askToForget}},
		{name: "help", action: action{run: (*call).help, access: anyone}},
		{name: "start", options: []option{valueOption}, action: action{run: (*call).start, access: anyone}, unlisted: true},
	}
}

// presses is what each button does.
func presses() map[button.Action]action {
	return map[button.Action]action{
		button.Show:      {run: (*call).board},
		button.Back:      {run: (*call).back},
		button.Pick:      {run: (*call).pick, current: true},
		button.Move:      {run: (*call).pressMove, current: true},
		button.Confirm:   {run: (*call).pressMove, current: true},
		button.Undo:      {run: (*call).undo, current: true},
		button.Redo:      {run: (*call).redo, current: true},
		button.Draw:      {run: (*call).offerDraw, current: true},
		button.AskResign: {run: (*call).askToResign},
		button.Resign:    {run: (*call).resign, current: true},
		button.Accept:    {run: (*call).accept, current: true},
		button.Decline:   {run: (*call).decline, current: true},
		button.Claim:     {run: (*call).claim, current: true},
		button.GiveTime:  {run: (*call).giveTime, current: true},
		button.Rematch:   {run: (*call).rematch},
		button.Moves:     {run: (*call).moveList},
		button.Export:    {run: (*call).export},
		button.Hint:      {run: (*call).hint, current: true},

		button.Replay:     {run: (*call).replay},
		button.ReplayStep: {run: (*call).replay},
		button.PlayOn:     {run: (*call).playOn},
		button.Animate:    {run: (*call).animate},
		button.ShelfPage:  {run: (*call).pressShelf},
		button.ShelfPick:  {run: (*call).pressShelf},
		button.ShelfTake:  {run: (*call).pressShelf},

		button.Analyze:      {run: (*call).analyze},
		button.AnalysisStep: {run: (*call).stepAnalysis},
		button.Review:       {run: (*call).review},
		button.ReviewStep:   {run: (*call).review},
		button.PuzzleOpen:   {run: (*call).puzzle},
		button.PuzzlePick:   {run: (*call).pressPuzzle},
		button.PuzzleMove:   {run: (*call).pressPuzzle},
		button.PuzzleHint:   {run: (*call).pressPuzzle},
		button.PuzzleReveal: {run: (*call).pressPuzzle},
		button.Lesson:       {run: (*call).lesson},

		button.Settings: {run: (*call).pressSetting, access: adminsSeeMore},
		button.Set:      {run: (*call).pressSetting, access: adminsSeeMore},
		button.Level:    {run: (*call).level, access: admins},
		button.Language: {run: (*call).pressLanguage, access: adminsSeeMore},
		button.Forget:   {run: (*call).forget},
	}
}

// Commands implements [chat.Handler].
func (*Handler) Commands() []chat.Command {
	var menu []chat.Command
	for _, cmd := range commands() {
		if cmd.unlisted {
			continue
		}
		entry := chat.Command{
			Name: cmd.name, LocalName: text.Everywhere("name-" + cmd.name), Description: text.Everywhere("command-" + cmd.name),
		}
		for _, opt := range cmd.options {
			entry.Options = append(entry.Options, opt.described())
		}
		menu = append(menu, entry)
	}
	return menu
}
