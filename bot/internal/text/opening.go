package text

import (
	"slices"
	"strings"
	"sync"

	"xiangqibot/bot/internal/chat"
)

// An Opening is an opening's name in simplified Chinese. It is worded part by
// part, from the phrases in catalog/openings.toml.
type Opening string

const (
	partPrefix = "opening-part-"
	// A link, such as "vs", stands between two parts in place of a comma.
	linkPrefix = "opening-link-"
)

// openingWords maps each part and link, in simplified Chinese, to its phrase.
var openingWords = sync.OnceValue(func() map[string]string {
	ids := map[string]string{}
	for id, wordings := range phrasesByID() {
		if strings.HasPrefix(id, partPrefix) || strings.HasPrefix(id, linkPrefix) {
			ids[wordings[string(chat.Simplified)]] = id
		}
	}
	return ids
})

// OpeningParts returns what the names of openings are made of, such as 屏风马.
func OpeningParts() (parts []Opening) {
	for part, id := range openingWords() {
		if strings.HasPrefix(id, partPrefix) {
			parts = append(parts, Opening(part))
		}
	}
	slices.Sort(parts)
	return parts
}

var otherNames = map[Opening]string{
	"中炮局": "当头炮 當頭炮", "仙人指路": "进兵局 挺兵局 進兵局", "顺炮": "顺手炮 顺炮局 斗顺炮 順手炮", "列炮": "列手炮 逆手炮 列炮局",
	"半途列炮": "后补列炮 後補列炮", "中炮对反宫马": "夹炮屏风 夾炮屏風", "仕角炮局": "士角炮 士角炮局", "飞相局": "飞象局 飛象局",
}

// OtherNames returns what players also call the opening in Chinese.
func (o Opening) OtherNames() []string {
	return append(strings.Fields(otherNames[o]), strings.TrimSuffix(string(o), "局"))
}

// Say implements [Sayer]. A name with a part that the catalog lacks stays as it is.
func (o Opening) Say(p Printer) string {
	var said strings.Builder
	afterPart := false
	for rest := string(o); rest != ""; {
		length := len(rest)
		for openingWords()[rest[:length]] == "" {
			if length--; length == 0 {
				return string(o)
			}
		}
		id := openingWords()[rest[:length]]
		isPart := strings.HasPrefix(id, partPrefix)
		if isPart && afterPart && p.Glossed() {
			said.WriteString(p.Say("comma"))
		}
		said.WriteString(p.Say(id))
		rest, afterPart = rest[length:], isPart
	}
	return said.String()
}
