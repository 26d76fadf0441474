package view

import (
	"errors"
	"fmt"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

const leaderboardSize = 10

// Standings are a server's leaderboard and one member's record there.
type Standings struct {
	leaders []store.Rating
	names   map[int64]string

	member  store.Member
	rating  store.Rating
	tallies []store.Tally
}

// LoadStandings gathers a server's leaderboard and a member's record.
func LoadStandings(tx *store.Tx, serverID int64, member store.Member) (*Standings, error) {
	s := &Standings{member: member, names: map[int64]string{}}
	var err error
	if s.leaders, err = tx.Leaders(serverID, leaderboardSize); err != nil {
		return nil, err
	}
	for _, leader := range s.leaders {
		named, err := tx.Member(leader.MemberID)
		if err != nil {
			return nil, err
		}
		s.names[named.ID] = named.Name
	}
	if s.rating, err = tx.Rating(serverID, member.ID); err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	s.tallies, err = tx.Tallies(serverID, member.ID)
	return s, err
}

// Draft words the standings.
func (s *Standings) Draft(style Style) Draft {
	return Draft{Message: chat.Message{Text: s.leaderboard(style) + "\n\n" + s.Record(style)}}
}

func (s *Standings) leaderboard(style Style) string {
	if len(s.leaders) == 0 {
		return style.Say("leaderboard-empty")
	}
	lines := []string{style.Say("leaderboard")}
	for i, leader := range s.leaders {
		lines = append(lines, text.Facts(fmt.Sprintf("%d. %s", i+1, s.names[leader.MemberID]), ratingFacts(style, leader)))
	}
	return text.Lines(lines...)
}

func ratingFacts(style Style, r store.Rating) string {
	if r.Games == 0 {
		return ""
	}
	figure := fmt.Sprintf("%.0f", r.Rating)
	if play.RatingOf(r).Provisional() {
		figure = style.Say("provisional", "Rating", figure)
	}
	return text.Facts(figure, style.Say("rated-games", "Count", r.Games))
}

// Record words the member's record alone.
func (s *Standings) Record(style Style) string {
	var lines []string
	for _, tally := range s.tallies {
		if tally.Wins+tally.Draws+tally.Losses == 0 {
			continue
		}
		against := style.Say("against-members")
		if tally.Level > 0 {
			against = style.Say("bot-at-level", "Level", LevelName(tally.Level))
		}
		line := style.Say("tally", "Against", against, "Wins", tally.Wins, "Draws", tally.Draws, "Losses", tally.Losses)
		if tally.AssistedWins > 0 {
			line = text.Facts(line, style.Say("assisted-wins", "Count", tally.AssistedWins))
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return style.Say("has-not-finished", "Name", s.member.Name)
	}
	return text.Lines(text.Facts(style.Say("record", "Name", s.member.Name), ratingFacts(style, s.rating)), text.Lines(lines...))
}
