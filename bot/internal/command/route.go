package command

import (
	"errors"
	"regexp"
	"strings"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
)

// route finds what a request asks for, and reads its arguments. Arguments that
// cannot be read give an action that says so, in the member's language.
func (h *Handler) route(r *Request) (Action, error) {
	if r.Pressed() {
		return h.routePress(r, r.Payload), nil
	}
	if r.OnPage {
		return h.routePage(r), nil
	}
	name, typed := r.Command, r.Text
	if payload, err := linkEncoding.DecodeString(strings.TrimSpace(typed)); name == "start" && err == nil {
		if action := h.routePress(r, string(payload)); action.Linked {
			return action, nil
		}
		r.Press = button.Payload{}
	}
	if name == "" {
		if name, typed = h.impliedCommand(r); name == "" {
			return Action{}, errSilence
		}
	}
	cmd, typed, known := h.cutCommand(name, typed)
	if !known && looksLikeMove(name+typed) {
		typed = name + typed
		cmd, known = h.commandCalled(moveName)
	}
	switch {
	case !known && !r.Alone():
		return Action{}, errSilence
	case !known:
		return refusing(text.Refuse("unknown-command", "Command", text.Quotable(name))), nil
	}
	var err error
	// The rest of a name of several words is no part of the text.
	r.Command, r.Text = cmd.Name, strings.TrimSpace(typed)
	if r.Args, err = cmd.Read(r.Options, typed); err != nil {
		return refusing(err), nil
	}
	action := cmd.Action
	if cmd.OnBoards && len(r.Args) == 0 && r.Mentioned == nil && (r.Upload() == nil || !cmd.takes(FileOption.Name)) {
		action.Run = cmd.onBoards
	}
	return action, nil
}

// routePage reads what is typed on the touch board. The page names the command and
// the board, and no word or number in the text can change either.
func (h *Handler) routePage(r *Request) Action {
	cmd, _ := h.commandCalled(r.Command)
	args, err := cmd.Read(nil, r.Text)
	if err != nil {
		return refusing(err)
	}
	delete(args, gameName)
	r.Args, r.Text = args, strings.TrimSpace(r.Text)
	return cmd.Action
}

// As answers as another command would with some arguments, which is how one feature
// hands a position to another. That command must be open to every member.
func (r *Request) As(name string, args Args) (Answer, error) {
	cmd, _ := r.handler.commandCalled(name)
	for _, request := range []*Request{r, &r.exchange.base} {
		request.Args, request.Press, request.Replied, request.Mentioned = args, button.Payload{}, view.BoardID{}, nil
	}
	if cmd.Writes && r.Change == nil {
		return Write(cmd.Run), nil
	}
	return cmd.Run(r)
}

func (h *Handler) commandCalled(name string) (Command, bool) {
	cmd, known := h.called[text.Key(name)]
	return cmd, known
}

// byEveryName maps the [text.Key] of each command's name, in every language, to the command.
func byEveryName(commands []Command) map[string]Command {
	called := map[string]Command{}
	for _, cmd := range commands {
		if !cmd.Unlisted {
			for _, name := range text.Everywhere("name-" + cmd.Name) {
				called[text.Key(name)] = cmd
			}
		}
	}
	for _, cmd := range commands {
		for name := range strings.FieldsSeq(cmd.Name + " " + cmd.Aliases) {
			called[text.Key(name)] = cmd
		}
	}
	return called
}

// cutCommand finds the command with the longest name that is a first word and
// the words after it, since "đi lại" is not "đi". It returns what is left of them.
func (h *Handler) cutCommand(first, typed string) (cmd Command, rest string, known bool) {
	cmd, known = h.commandCalled(first)
	rest = typed
	for _, word := range leadingWords(typed) {
		if longer, ok := h.commandCalled(first + word); ok {
			cmd, rest, known = longer, typed[len(word):], true
		}
	}
	if !known {
		return h.cutUnspaced(first, typed)
	}
	return cmd, rest, known
}

// cutUnspaced finds a Chinese name that runs on into its arguments, as in 走棋炮二平五.
func (h *Handler) cutUnspaced(first, typed string) (cmd Command, rest string, known bool) {
	for _, name := range text.ChinesePrefixes(first) {
		if cmd, known = h.commandCalled(name); known {
			if _, err := cmd.Read(nil, first[len(name):]+typed); err == nil {
				return cmd, first[len(name):] + typed, true
			}
		}
	}
	return Command{}, typed, false
}

type pressable struct {
	kind   button.Any
	action Action
}

// routePress refuses a payload that is no button's, or does not hold what its button carries.
func (h *Handler) routePress(r *Request, payload string) Action {
	press, err := button.Parse(payload)
	b, known := h.buttons[press.Action]
	if err != nil || !known || b.kind.Check(press) != nil {
		return refusing(text.Refuse("unknown-button"))
	}
	r.Press = press
	return b.action
}

// fillers are what people say around a [Command.Casual] one.
var fillers = regexp.MustCompile(`^(我要|我想|请求|請求)|[吧啊呀。.!！?？~～\s]+$`)

// impliedCommand says what a plain message stands for, if anything. In a group
// most replies to a card are talk, so only those with some shape are answered.
func (h *Handler) impliedCommand(r *Request) (name, typed string) {
	isMove := looksLikeMove(r.Text)
	if isMove && r.Upload() == nil {
		return moveName, r.Text
	}
	if name, _, rest := chat.CutCommand("/" + r.Text); !isMove && r.Alone() {
		if cmd, rest, known := h.cutCommand(name, rest); known {
			if _, err := cmd.Read(nil, rest); err == nil {
				return cmd.Name, rest
			}
		}
	}
	if cmd, known := h.commandCalled(fillers.ReplaceAllString(r.Text, "")); known && cmd.Casual {
		return cmd.Name, ""
	}
	for _, cmd := range h.commands {
		if cmd.Implied == nil || !cmd.Implied(r) {
			continue
		}
		if _, err := cmd.Read(nil, r.Text); err == nil {
			return cmd.Name, r.Text
		}
	}
	if r.Alone() {
		return moveName, r.Text
	}
	return "", ""
}

func looksLikeMove(typed string) bool {
	args := Args{}
	args.splitMove(typed)
	return readable(args[moveName]) || readable(fromRanksOneToTen(args[moveName]))
}

func readable(move string) bool {
	_, err := engine.Start().ReadMove(move)
	refusal, refused := errors.AsType[*engine.MoveError](err)
	return !refused || refusal.Problem != engine.Unreadable || len(refusal.Candidates) > 0
}

func refusing(err error) Action {
	return Action{Access: Anyone, Run: func(*Request) (Answer, error) { return Answer{}, err }}
}
