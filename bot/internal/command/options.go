package command

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// An Option is an argument of a command. Its description is the phrase
// option-NAME, its name in menus that have names of their own is the phrase
// name-option-NAME, and what a line of usage calls it is typed-NAME.
type Option struct {
	chat.Option
	// Wording, if set, stands for NAME in option-NAME and typed-NAME, where a command means its own thing by a shared name.
	Wording string
	// Choices are its only values. The label of each is the phrase NAME-VALUE.
	Choices []Choice
	// Shape gives a folded word's meaning, if the word has this option's shape.
	Shape func(word string) (string, bool)
	// Rest takes whatever text no other option does.
	Rest bool
	// Complete suggests values for what has been typed so far, in a step that
	// reads. The sender may not be stored yet.
	Complete func(r *Request, typed string) ([]chat.Choice, error)
}

// A Choice is one of an option's values.
type Choice struct {
	Name string
	// Aliases are the words that mean it besides its name and labels, with spaces
	// between. One of several words has hyphens.
	Aliases string
}

// The options that are read in a way of their own.
const (
	gameName = "game"
	moveName = "move"
	fenName  = "fen"
	timeName = "time"
)

// The options that several features have.
var (
	GameOption = Option{Option: chat.Option{Name: gameName}, Shape: gameShape, Complete: completeGame}
	MoveOption = Option{Option: chat.Option{Name: moveName}, Rest: true}
	FENOption  = Option{Option: chat.Option{Name: fenName}}
	TimeOption = Option{Option: chat.Option{Name: timeName}, Shape: timeShape, Complete: completeTime}
	FileOption = Option{Option: chat.Option{Name: "file", Type: chat.FileOption}}
	// PictureOption is read by [chat.Request.Upload].
	PictureOption = Option{Option: FileOption.Option, Wording: "picture"}
	MemberOption  = Option{Option: chat.Option{Name: "member", Type: chat.MemberOption}}
	ValueOption   = Option{Option: chat.Option{Name: "value"}, Rest: true}
	LevelOption   = Option{
		Option: chat.Option{Name: "level", Type: chat.NumberOption, Min: search.MinLevel, Max: search.MaxLevel},
		Shape:  LevelShape,
	}
	RatedOption = Option{Option: chat.Option{Name: "rated", Type: chat.SwitchOption}, Choices: []Choice{
		{"true", "rated yes 计分 計分 排位"},
		{"false", "unrated casual no 不计分 不計分 友谊 友誼 không-tính-elo giao-hữu"},
	}}
	SideOption = Option{Option: chat.Option{Name: "side"}, Choices: []Choice{
		{"red", "r 红 紅 红方 紅方 执红 執紅 先手 先行 受先 被让先 被讓先 first go-first quân-đỏ đi-trước đi-tiên"},
		{"black", "b 黑 黑方 执黑 執黑 后手 後手 让先 讓先 饶先 饒先 second go-second you-first quân-đen đi-sau đi-hậu nhường-tiên chấp-tiên"},
		{"random", "随机 隨機 猜先"},
	}}
)

// GivesPosition reports whether there is a FEN or an opening.
func (a Args) GivesPosition() bool { return a[fenName] != "" || a[openingName] != "" }

// Position returns the position in [FENOption] or after [OpeningOption], or nil if there is neither.
func (a Args) Position() (*engine.Position, error) {
	fen, given := a[fenName]
	switch opening, named := a.Opening(); {
	case named && given:
		return nil, text.Refuse("opening-with-fen")
	case named:
		return new(view.PlayOut(engine.Start(), opening.Moves).Position()), nil
	case !given:
		return nil, nil
	}
	position, err := engine.ParseFEN(fen)
	if refusal, ok := errors.AsType[*engine.FENError](err); ok {
		return nil, &text.Refusal{Phrase: view.FENFault(refusal)}
	}
	return &position, err
}

// GivesPicture reports whether a command is about its picture. One that it only replies to gives way to any argument.
func (r *Request) GivesPicture() bool { return r.Upload() != nil && len(r.Args) == 0 }

// Side returns the side in [SideOption], or else the usual one.
func (a Args) Side(usual engine.Side) engine.Side {
	switch a[SideOption.Name] {
	case "red":
		return engine.Red
	case "black":
		return engine.Black
	case "random":
		return engine.Side(rand.IntN(2))
	}
	return usual
}

// TimeControl returns the time control in [TimeOption], or else none. It is not checked.
func (a Args) TimeControl() (control game.TimeControl) {
	// The option's shape has written these, so they are durations or empty.
	if base, increment, whole := strings.Cut(a[timeName], "+"); whole {
		control.Base, _ = time.ParseDuration(base)
		control.Increment, _ = time.ParseDuration(increment)
	} else {
		control.PerMove, _ = time.ParseDuration(base)
	}
	return control
}

// ReadLevel returns a level that is given in digits, or 0 for none.
func ReadLevel(digits string) (int, error) {
	level, _ := strconv.Atoi(digits)
	if digits != "" && (level < search.MinLevel || level > search.MaxLevel) {
		return 0, text.Refuse("level-out-of-range", "Lowest", search.MinLevel, "Highest", search.MaxLevel)
	}
	return level, nil
}

func (o Option) wording() string { return cmp.Or(o.Wording, o.Name) }

// described returns the option as a platform's menu shows it.
func (o Option) described() chat.Option {
	described := o.Option
	described.Completes = o.Complete != nil
	described.LocalName, described.Description = text.Everywhere("name-option-"+o.Name), text.Everywhere("option-"+o.wording())
	if o.Type == chat.TextOption {
		for _, v := range o.Choices {
			described.Values = append(described.Values, chat.Value{Value: v.Name, Label: text.Everywhere(o.Name + "-" + v.Name)})
		}
	}
	return described
}

// isCalled reports whether a folded word is the option's name, in any language.
func (o Option) isCalled(word string) bool {
	return word == o.Name || text.New("name-option-"+o.Name).IsCalled(word)
}

// label is what a value is called. A switch is turned on by its name.
func (o Option) label(v Choice) text.Phrase {
	if v.Name == "true" {
		return text.New("name-option-" + o.Name)
	}
	return text.New(o.Name + "-" + v.Name)
}

// meaning returns what a folded word means to the option, if anything.
func (o Option) meaning(word string) (string, bool) {
	if o.Shape != nil {
		return o.Shape(word)
	}
	for _, v := range o.Choices {
		if text.Among(v.Name+" "+v.Aliases, word) {
			return v.Name, true
		}
	}
	for _, v := range o.Choices {
		if o.label(v).IsCalled(word) {
			return v.Name, true
		}
	}
	return "", false
}
