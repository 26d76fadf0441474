package web

import (
	"context"
	_ "embed"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

// touchButton asks for the presser's own link to a board.
const touchButton button.Kind[boardName] = "touch"

type boardName struct {
	ID, _      int64
	Kind, Part string
}

// Feature returns the chat's side of the touch board.
func (s *Server) Feature(*command.Services) command.Feature {
	return command.Feature{Buttons: map[button.Any]command.Action{touchButton: {Run: s.giveLink, Linked: true}}}
}

// Door is [outbox.Options.Door]. It takes the shortest way that the place allows.
func (s *Server) Door(ctx context.Context, way outbox.Doorway) chat.Button {
	label, traits := way.Say("button-touch"), way.Platform.Traits()
	_, hosts := way.Platform.(chat.Host)
	// Telegram opens only HTTPS inside itself.
	if hosts && strings.HasPrefix(s.URL, "https:") {
		plate := s.key.seal(forDoorplate, doorplate{way.Board, way.ChannelID, way.MemberID})
		if way.Place.Private() {
			return chat.Button{Label: label, URL: s.URL + "?start=" + plate, InApp: true}
		} else if traits.AppLink != "" {
			return chat.Button{Label: label, URL: traits.AppLink + plate}
		}
	}
	if traits.Reader != "" {
		var reader store.Member
		err := s.DB.Read(ctx, func(tx *store.Tx) (err error) {
			reader, err = tx.FindMember(way.Platform.Name(), traits.Reader)
			return err
		})
		if err == nil {
			return s.link(label, command.Visitor{MemberID: reader.ID, User: traits.Reader, ChannelID: way.ChannelID}, way.Board)
		}
	}
	return touchButton.New(label, boardName{ID: way.Board.ID, Kind: way.Board.Kind, Part: way.Board.Part})
}

// link has the ticket in its fragment, which a browser sends to no server.
func (s *Server) link(label string, v command.Visitor, board view.BoardID) chat.Button {
	return chat.Button{Label: label, URL: s.URL + "#" + s.newTicket(v, board)}
}

func (s *Server) giveLink(r *command.Request) (command.Answer, error) {
	name := touchButton.Of(r.Press)
	board := view.BoardID{Kind: name.Kind, ID: name.ID, Part: name.Part}
	if err := r.MayOpen(board); err != nil {
		return command.Answer{}, err
	}
	own := r.Note("touch-link", "Time", text.Duration(ticketLife))
	own.Buttons = [][]chat.Button{{s.link(r.Style.Say("button-touch-open"), r.Visitor(), board)}}
	otherwise := r.NoteToPrivate("touch-in-private", touchButton.New(r.Style.Say("button-touch"), name))
	return command.Say(own).OnlyForAsker(otherwise), nil
}

// A launch is what Telegram has handed to the page.
type launch struct {
	Start    string `json:"start"`
	InitData string `json:"initData"`
}

// enter trades a launch for a ticket. The doorplate says which board, and the launch data who is looking.
func (s *Server) enter(ctx context.Context, l launch, out *stream) error {
	var plate doorplate
	if !s.key.open(forDoorplate, l.Start, &plate) {
		return errNoEntry
	}
	for _, platform := range s.handler.Outbox.Platforms {
		host, hosts := platform.(chat.Host)
		if !hosts {
			continue
		}
		user, locale, err := host.Launcher(l.InitData, s.Now())
		if err != nil {
			continue
		}
		visitor, err := s.handler.Admit(ctx, host, user, locale, plate.ChannelID)
		if err != nil {
			return err
		} else if plate.MemberID != 0 && plate.MemberID != visitor.MemberID {
			return errNotYours
		}
		return out.send(event{Ticket: s.newTicket(visitor, plate.Board)})
	}
	return errNoEntry
}
