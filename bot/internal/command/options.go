package command

import (
	"slices"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// An option is an argument of a command. Its description is the phrase
// option-NAME, and its name in Chinese menus is the phrase name-option-NAME.
type option struct {
	chat.Option
	// values are its only values, each with the other words that mean it. A
	// value's label is the phrase NAME-VALUE.
	values []value
	// shape gives a typed word's meaning, if the word has this option's shape.
	shape func(word string) (string, bool)
	// rest takes whatever text no other option does.
	rest bool
}

type value struct {
	name    string
	aliases string
}

var (
	gameOption     = option{Option: chat.Option{Name: "game", Completes: true}, shape: gameShape}
	moveOption     = option{Option: chat.Option{Name: "move", Completes: true, Essential: true}, rest: true}
	answerOption   = option{Option: chat.Option{Name: moveOption.Name}, rest: true}
	valueOption    = option{Option: chat.Option{Name: "value", Completes: true}, rest: true}
	textOption     = option{Option: chat.Option{Name: "text"}, rest: true}
	fileOption     = option{Option: chat.Option{Name: "file", Type: chat.FileOption}}
	fenOption      = option{Option: chat.Option{Name: "fen"}}
	timeOption     = option{Option: chat.Option{Name: "time", Completes: true}, shape: timeShape}
	memberOption   = option{Option: chat.Option{Name: "member", Type: chat.MemberOption}}
	opponentOption = option{Option: chat.Option{Name: "opponent", Type: chat.MemberOption}}
	levelOption    = option{
		Option: chat.Option{Name: "level", Type: chat.NumberOption, Min: search.MinLevel, Max: search.MaxLevel},
		shape:  levelShape,
	}
	ratedOption = option{Option: chat.Option{Name: "rated", Type: chat.SwitchOption}, values: []value{
		{"true", "rated yes 计分 計分 排位"},
		{"false", "unrated casual no 不计分 不計分 友谊 友誼"},
	}}
	sideOption = option{Option: chat.Option{Name: "side"}, values: []value{
		{"red", "r 红 紅 红方 紅方 执红 執紅 先手"},
		{"black", "b 黑 黑方 执黑 執黑 后手 後手"},
		{"random", "随机 隨機 猜先"},
	}}
	kindOption = option{Option: chat.Option{Name: "kind"}, values: []value{
		{"daily", "today 每日 每日一题 每日一題"},
		{"endgame", "endgames ending 残局 殘局 例胜 例勝 例胜残局 例勝殘局"},
	}}
	handicapOption = option{Option: chat.Option{Name: "handicap"}, values: []value{
		{string(engine.LeftHorse), "left-horse 让马 讓馬 让左马 讓左馬 让单马 讓單馬"},
		{string(engine.TwoHorses), "horses 让双马 讓雙馬"},
		{string(engine.NinePieces), "nine 让九子 讓九子"},
	}}
)

// described returns the option as a platform's menu shows it.
func (o option) described() chat.Option {
	described := o.Option
	described.LocalName, described.Description = text.Everywhere("name-option-"+o.Name), text.Everywhere("option-"+o.Name)
	if o.Type == chat.TextOption {
		for _, v := range o.values {
			described.Values = append(described.Values, chat.Value{Value: v.name, Label: text.Everywhere(o.Name + "-" + v.name)})
		}
	}
	return described
}

// isCalled reports whether a folded word is the option's name, in any language.
func (o option) isCalled(word string) bool {
	return word == o.Name || slices.Contains(spellings(text.New("name-option-"+o.Name)), word)
}

// meaning returns what a folded word means to the option, if anything.
func (o option) meaning(word string) (string, bool) {
	if o.shape != nil {
		return o.shape(word)
	}
	for _, v := range o.values {
		if strings.Contains(" "+v.name+" "+v.aliases+" ", " "+word+" ") {
			return v.name, true
		}
	}
	return "", false
}
