package catalog

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"xiangqibot/store"
)

// mostOfOnePlayer is more games than anyone has played. It bounds the headers that a search reads.
const mostOfOnePlayer = 20_000

// plainName returns a name as it is compared with another.
func plainName(name string) string { return plainLetters.Replace(squeeze(name)) }

// keepOnePlayer keeps the games of the player whose whole name is among the words.
// If there is none, it takes the one with the most games of those named in part.
func (s searcher) keepOnePlayer(hits Hits, words []word) (Hits, error) {
	if hits = slices.DeleteFunc(hits, func(h Hit) bool { return h.subject == 0 }); len(hits) > mostOfOnePlayer {
		return nil, ErrNoPlayer
	}
	typed := make([]string, len(words))
	for i, w := range words {
		typed[i] = plainName(strings.Join(w, ""))
	}
	players, err := s.playersOf(hits, typed)
	if err != nil || len(hits) == 0 {
		return nil, err
	}
	games := map[string]int{}
	for _, h := range hits {
		for side, name := range players[h.ID] {
			if h.subject&(1<<side) != 0 {
				games[name]++
			}
		}
	}
	names := slices.Sorted(maps.Keys(games))
	called := namesCalled(names, typed)
	inPart := len(called) == 0
	if inPart {
		usual := slices.MaxFunc(names, func(a, b string) int { return cmp.Or(games[a]-games[b], len(b)-len(a)) })
		called = namesCalled(names, []string{plainName(usual)})
		called[usual] = true
	}
	for i := range hits {
		h := &hits[i]
		for side, name := range players[h.ID] {
			if !called[name] {
				h.subject &^= 1 << side
			}
		}
		h.InPart = inPart
	}
	return slices.DeleteFunc(hits, func(h Hit) bool { return h.subject == 0 }), nil
}

// namesCalled returns the names that some words hold whole. 荣华 could be the
// whole of the name in 上海胡荣华, but not if 胡荣华 also stands by itself.
func namesCalled(names, words []string) map[string]bool {
	surnamed := map[string]bool{}
	for part := range strings.FieldsSeq(fold(strings.Join(names, " "))) {
		if _, size := utf8.DecodeRuneInString(part); !isLatin(part) && slices.Contains(words, part[size:]) {
			surnamed[part] = true
		}
	}
	longer, called := slices.Collect(maps.Keys(surnamed)), map[string]bool{}
	for _, name := range names {
		plain := plainName(name)
		// The bot has no name in its games.
		if name == "" || isCalled(name, words) && !slices.ContainsFunc(longer, func(end string) bool { return strings.HasSuffix(plain, end) }) {
			called[name] = true
		}
	}
	return called
}

var afterName = regexp.MustCompile(`[(\[].*`)

// isCalled reports whether some words hold the whole of a player's name. A team
// may stand before the name, and anything in brackets after it.
func isCalled(header string, words []string) bool {
	folded := fold(header)
	name := cmp.Or(plainName(afterName.ReplaceAllString(folded, "")), plainName(folded))
	words = slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !strings.Contains(name, w) })
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	rest := name
	for _, w := range words {
		rest = strings.Replace(rest, w, "", 1)
	}
	switch {
	case rest == "" || len(words) == 0:
		return rest == ""
	case isLatin(words[0]):
		return len(words) > 1 && strings.HasPrefix(name, rest)
	}
	// One character before the words is a surname, and more are a team.
	isPart := func(part string) bool { return plainName(part) == words[0] }
	return utf8.RuneCountInString(words[0]) > 1 && utf8.RuneCountInString(rest) > 1 &&
		(strings.HasPrefix(name, rest) || len(words) == 1 && slices.ContainsFunc(strings.Fields(folded), isPart))
}

// playersOf returns the names of Red and Black in each game. Of a game that was
// played here it gives only the members whom the words name.
func (s searcher) playersOf(hits Hits, words []string) (map[int64][2]string, error) {
	players := make(map[int64][2]string, len(hits))
	for chunk := range slices.Chunk(hits, segmentSize) {
		ids := make([]any, len(chunk))
		for i, h := range chunk {
			ids[i] = h.ID
		}
		err := s.tx.Each("SELECT id, headers FROM library_games WHERE game_id IS NULL AND id IN ("+store.Parameters(1, len(ids))+")", ids, func(scan func(...any) error) error {
			var (
				id     int64
				stored []byte
				h      Headers
			)
			err := scan(&id, &stored)
			if err == nil {
				err = json.Unmarshal(stored, &h)
			}
			players[id] = [2]string{h.Red, h.Black}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, w := range words {
		for _, m := range membersCalled(s.members, w) {
			if m.handle == w {
				m.name = w
			}
			seats, err := s.find(memberTerm(m.id))
			if err != nil {
				return nil, err
			}
			for _, h := range hits {
				names := players[h.ID]
				for side := range names {
					if seats[h.slot]&(1<<side) != 0 {
						names[side] = m.name
					}
				}
				players[h.ID] = names
			}
		}
	}
	return players, nil
}
