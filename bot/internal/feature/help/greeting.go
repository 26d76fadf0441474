package help

import (
	"slices"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

func start(r *command.Request) (command.Answer, error) { return command.Say(greeting(r)), nil }

// greeting says how to begin, offers the languages and other pieces, and names missing permissions.
func greeting(r *command.Request) (draft view.Draft) {
	r.Style = r.PublicStyle()
	draft.Text = r.Style.Say("greeting")
	if r.Place.Private() {
		draft.Text = r.Style.Say("greeting-private")
	}
	var languages []chat.Button
	for _, language := range text.Languages {
		languages = append(languages, languageButton.New(r.Style.Say("value-"+string(language)), language))
	}
	draft.Buttons = append([][]chat.Button{waysIn(r.Style), languages}, otherPieces(r.Style)...)
	if lack := r.Lacks(r.Server.Threads); lack != nil {
		draft.Text = text.Lines(draft.Text, lack.Say(r.Style.Printer))
		draft.Buttons = append(draft.Buttons, view.Rows(lack.Buttons, 1, 1)...)
	}
	return draft
}

// waysIn is the row of buttons that the greeting leads with.
func waysIn(style view.Style) []chat.Button {
	return []chat.Button{
		playButton(style), challengeButton(style),
		button.Learn.New(style.Say("button-start-course"), button.Exercise{}),
		button.PuzzleOpen.New(style.Say("button-start-puzzle"), ""),
	}
}

func playButton(style view.Style) chat.Button {
	return view.Styled(button.Play.New(style.Say("button-start-game"), ""), chat.Primary)
}

func challengeButton(style view.Style) chat.Button {
	return button.Propose.New(style.Say("button-start-challenge"), button.None{})
}

func otherPieces(style view.Style) [][]chat.Button {
	return view.Rows(style.OtherPieces(piecesButton.New), 1, 1)
}

// pressPieces sets the member's own pieces, and shows them.
func pressPieces(r *command.Request) (command.Answer, error) {
	if err := r.ChoosePieces(piecesButton.Of(r.Press)); err != nil {
		return command.Answer{}, err
	}
	draft := r.Style.Illustrate(text.Lines(r.Style.Say("own-pieces-set"), r.Style.PieceKey()), r.Style.Board(engine.Start(), engine.Red))
	draft.Buttons = append([][]chat.Button{waysIn(r.Style)}, otherPieces(r.Style)...)
	return r.Tell(draft), nil
}

// pressLanguage sets the server's language for an admin, and their own for anyone else.
func pressLanguage(r *command.Request) (command.Answer, error) {
	var err error
	switch language := languageButton.Of(r.Press); {
	case !slices.Contains(text.Languages, language):
		return command.Answer{}, text.Refuse("unknown-button")
	case r.Admin && !r.Place.Private():
		r.Server.Language = string(language)
		err = r.Tx.Save(&r.Server)
	case r.Anonymous:
		return command.Answer{}, text.Refuse("anonymous")
	default:
		r.Member.Language = string(language)
		err = r.Tx.Save(&r.Member)
	}
	if r.Restyle(); !r.Admin {
		return command.Say(r.Note("own-language-set")), err
	}
	return command.Replace(greeting(r)), err
}
