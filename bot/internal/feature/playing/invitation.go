package playing

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// An invitation is a challenge made in a private chat. Its number opens it to
// nobody else, so its buttons carry its secret.
const (
	lookButton button.Kind[string]    = "invited"
	takeButton button.Kind[invitedTo] = "take"
)

type invitedTo struct {
	_, Revision int64
	Secret      string
}

// codePrefix tells a typed secret from a game's number, and finds it in a pasted message.
const codePrefix = "XQ-"

var codePattern = regexp.MustCompile(fmt.Sprintf(`xq-?([a-z2-7]{%d})`, play.InvitationLength))

// gameOrCodeOption is that of /accept.
var gameOrCodeOption = command.Option{
	Option: command.GameOption.Option, Wording: "game-or-code", Complete: command.GameOption.Complete,
	Shape: func(word string) (string, bool) {
		if code := codePattern.FindStringSubmatch(word); code != nil {
			return codePrefix + strings.ToUpper(code[1]), true
		}
		return command.GameOption.Shape(word)
	},
}

// showsInvitation reports whether a viewer is the one who may pass the game's invitation on.
func (c *card) showsInvitation(v view.Viewer) bool {
	return c.Open() && c.Invitation != "" && v.MemberID == c.CreatorID
}

func (c *card) link() string { return command.LinkTo(c.traits, lookButton.New("", c.Invitation)) }

func (c *card) howToInvite(style view.Style) string {
	if c.traits.StartLink == "" {
		return text.Lines(style.Say("invite-by-code"), "/accept game:"+codePrefix+c.Invitation)
	}
	return text.Lines(style.Say("invite-by-link"), c.link())
}

// shareButton is nil where the platform has no way to pick whom to send a link to.
func (c *card) shareButton(style view.Style) []chat.Button {
	if c.traits.StartLink == "" || c.traits.ShareLink == "" {
		return nil
	}
	// Some apps would show a plus for a space.
	words := strings.ReplaceAll(url.QueryEscape(style.Say("invitation-words")), "+", "%20")
	return []chat.Button{{Label: style.Say("button-share"), Style: chat.Primary, URL: c.traits.ShareLink + url.QueryEscape(c.link()) + "&text=" + words}}
}

// onInvitation takes a step on an invitation that the sender can still accept, and
// shows a player their own game. Anyone else learns nothing of what became of it.
func onInvitation(r *command.Request, secret string, step gameStep) (command.Answer, error) {
	if !r.Place.Private() {
		return command.Answer{}, text.Refuse("invitation-in-private")
	}
	g, err := play.ByInvitation(r.Tx, r.Platform, secret)
	switch {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return command.Answer{}, err
	case r.Sees(g):
		return r.ShowGame(g), nil
	case g.Open():
		return step(r, g)
	}
	return command.Answer{}, command.Ask(text.New("invitation-is-gone"),
		button.Propose.New(r.Style.Say("button-start-challenge"), button.None{}), button.Play.New(r.Style.Say("button-start-game"), ""))
}

func followLink(r *command.Request) (command.Answer, error) {
	return onInvitation(r, lookButton.Of(r.Press), showInvitation)
}

func showInvitation(r *command.Request, g *play.Game) (command.Answer, error) {
	c, err := loadCard(r.Tx, g, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	b := c.board(view.Viewer{Style: r.Style, Bottom: g.Host.Opponent(), MemberID: r.Member.ID}, false)
	if b.ID, b.Footer = (view.BoardID{}), r.Style.Say("invited", "Side", view.SideName(g.Host.Opponent())); r.Pressed() {
		b.Text = text.Lines(r.Style.Say("terms-have-changed"), b.Text)
	}
	take := takeButton.New(r.Style.Say("button-accept"), invitedTo{Revision: g.Revision, Secret: g.Invitation})
	b.Buttons = [][]chat.Button{{view.Styled(take, chat.Primary)}}
	return command.Replace(b.Draft()), nil
}

func pressTake(r *command.Request) (command.Answer, error) {
	seen := takeButton.Of(r.Press)
	return takeInvitation(r, seen.Secret, seen.Revision)
}

// takeInvitation begins the game if its terms are still those of a revision, and otherwise shows them.
func takeInvitation(r *command.Request, secret string, revision int64) (command.Answer, error) {
	return onInvitation(r, secret, func(r *command.Request, g *play.Game) (command.Answer, error) {
		if g.Revision != revision {
			return showInvitation(r, g)
		}
		if err := r.Actor().Do(g, game.Accept{}); err != nil {
			return command.Answer{}, err
		}
		return inPlace(r, g)
	})
}
