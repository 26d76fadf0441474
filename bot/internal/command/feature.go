package command

import (
	"context"
	"log/slog"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// A Feature is one thing that the bot does, with all that it needs from the
// core. Any field may be left out.
type Feature struct {
	Commands []Command
	Buttons  map[button.Any]Action
	Settings []Setting
	// Cards and Jobs are by kind. A kind is stored, so its name never changes.
	Cards map[string]outbox.Source
	Jobs  map[string]job.Func
	// Boards returns the feature's boards on which the sender could mean a move.
	Boards func(*Request) ([]Candidate, error)
	// BoardKinds are the kinds of those boards. Where a request names a board, only the feature of
	// that kind is asked. Its Boards returns that board alone, or none if the board takes no moves.
	BoardKinds []string
	// Board returns a board of those kinds as the touch board shows it to the sender, or refuses. It only reads.
	Board func(*Request, view.BoardID) (view.Board, error)
	// OnPage hears what becomes of a member's page on such a board.
	OnPage func(a *play.Actor, memberID int64, id view.BoardID, event PageEvent) error
	// Records are the games that the feature can hand to another, by a name for their source.
	Records map[string]RecordSource
	// Commentary returns a game's finished review, or nil. One feature has it.
	Commentary func(*store.Tx, *scene.Scene) (Commentary, error)
	// OnGame hears of moves, takebacks and results.
	OnGame play.Listener
	// Greet words what the bot says on joining a server. One feature has it.
	Greet func(*Request) view.Draft
	// Holdings are what counts toward a member's and a server's storage. See [Request.CheckRoom].
	Holdings []Holding
	Forget   Forget
}

// Services are the bot's parts that features work with.
type Services struct {
	DB     *store.DB
	Jobs   *job.Runner
	Outbox *outbox.Outbox
	Pool   *searchpool.Pool
	// Tables is nil where there are none.
	Tables *search.Tables
	Quota  coach.Quota
	Log    *slog.Logger

	listeners []play.Listener
}

// Act makes a change on behalf of no member, as a job does.
func (s *Services) Act(ctx context.Context, platform string, change func(*play.Actor) error) error {
	return s.Jobs.Write(ctx, platform, func(c *job.Change) error { return change(s.Actor(c)) })
}

// Actor returns an actor without a member, within a change.
func (s *Services) Actor(c *job.Change) *play.Actor {
	return &play.Actor{Change: c, Listeners: s.listeners}
}

// A Step answers a request within one transaction. It must not wait for the
// network, a search or a drawing.
type Step func(*Request) (Answer, error)

// Writing returns a step that goes straight on to this one, in a write.
func (s Step) Writing() Step { return func(*Request) (Answer, error) { return Write(s), nil } }

// OnSubject returns a step that loads the subject of the pressed button, and goes on with it.
func OnSubject[T any](load func(r *Request, id int64) (T, error), then func(*Request, T) (Answer, error)) Step {
	return func(r *Request) (Answer, error) {
		subject, err := load(r, r.Press.Subject().ID)
		if err != nil {
			return Answer{}, err
		}
		return then(r, subject)
	}
}

// An Action is what a command or a button does, and who may ask for it.
type Action struct {
	Run Step
	// Writes runs it on the one writer, which every move waits for. Without it
	// the step can only read, though it may answer with [Write].
	Writes bool
	Access Access
	// Linked lets a button's action be reached by [Request.PrivateLink]. Anyone
	// can make such a link, so the action must do no harm.
	Linked bool
	// Always keeps it open to those whom the operator has shut out.
	Always bool
}

// Reads returns an action for members that starts by reading.
func Reads(step Step) Action { return Action{Run: step} }

// Writes returns an action for members that changes something.
func Writes(step Step) Action { return Action{Run: step, Writes: true} }

// A Command's description is the phrase command-NAME, and its name in menus
// that have names of their own is the phrase name-NAME.
type Command struct {
	Name string
	// Aliases are what else it is typed as, with spaces between. One of several words has hyphens.
	Aliases string
	// Casual lets it be said as in talk: with a full stop or a 吧, and in a group as a reply to a card.
	Casual  bool
	Options []Option
	Action
	// Unlisted keeps it out of the menus and of /help.
	Unlisted bool
	// Minor leaves it to its topic in /help, and out of the menu where it can be typed without one.
	Minor bool
	// Works, if set, reports whether it has anything to offer here. /help suggests only what does.
	Works func(*Request) (bool, error)
	// Audience is whom the answer is for.
	Audience chat.Audience
	// OnBoards lets a board that is no game take the command, when it comes bare. See [Candidate.Steps].
	OnBoards bool
	// OnMember and OnMessage are the phrases for it in the menus that open on those, if it is there.
	OnMember, OnMessage string
	// Implied, if set, reports whether a message without a command stands for this one.
	Implied func(*Request) bool
}

// InGroups is the [Command.Works] of a command that needs other members.
func InGroups(r *Request) (bool, error) { return !r.Place.Private(), nil }

// A Setting is an entry in /settings. Its title is the phrase setting-NAME, and
// its explanation about-NAME. Its name and values are typed and carried by
// buttons, so they never change.
type Setting struct {
	Name string
	// ForServer makes it an admin's, and not each member's.
	ForServer bool
	Values    []string
	Get       func(*Request) (string, error)
	// Set may change the request's member or server, which is then stored.
	Set func(*Request, string) error
	// Only is nil for a setting that is offered everywhere.
	Only func(*Request) bool
	// Describe is nil where a value's label is the phrase value-VALUE.
	Describe func(value string) text.Phrase
	// Shape, if any, rewrites what is typed as the value that it stands for.
	Shape func(typed string) string
	// Read, if set, takes values beyond those listed. It returns "" for what it cannot read.
	Read func(typed string) (string, error)
	// Suggest, if set, completes values in place of those listed.
	Suggest func(typed string) []string
	// Adapt, if set, fits a copy of the setting to the request's server.
	Adapt func(*Request, *Setting) error
}

// CommandsOf returns the features' commands, in the order of the menu.
func CommandsOf(features []Feature) (commands []Command) {
	for _, f := range features {
		commands = append(commands, f.Commands...)
	}
	return commands
}

// Is reports whether a name is the command's, in any language.
func (cmd Command) Is(name string) bool {
	if name == cmd.Name || cmd.Unlisted {
		return name == cmd.Name
	}
	return text.New("name-" + cmd.Name).IsCalled(name)
}

// Commands implements [chat.Handler].
func (h *Handler) Commands() []chat.Command {
	var menu []chat.Command
	for _, cmd := range h.commands {
		if cmd.Unlisted {
			continue
		}
		entry := chat.Command{
			Name: cmd.Name, Audience: cmd.Audience, Minor: cmd.Minor, Aliases: strings.Fields(cmd.Aliases),
			LocalName: text.Everywhere("name-" + cmd.Name), Description: text.Everywhere("command-" + cmd.Name),
		}
		if cmd.OnMember != "" {
			entry.OnMember = text.Everywhere(cmd.OnMember)
		}
		if cmd.OnMessage != "" {
			entry.OnMessage = text.Everywhere(cmd.OnMessage)
		}
		for _, opt := range cmd.Options {
			entry.Options = append(entry.Options, opt.described())
		}
		menu = append(menu, entry)
	}
	return menu
}

// Describe implements [chat.Describer].
func (*Handler) Describe() (short, long chat.Localized) {
	return text.Everywhere("profile-short"), text.Everywhere("profile-long")
}
