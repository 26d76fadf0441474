package view

import (
	"cmp"
	"fmt"
	"math"

	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

// Draw returns the card of the game as it stands, pinging nobody.
func (s *Scene) Draw(v Viewer) Draft { return s.card(v, false) }

// Announcement returns the game's own card, with the ping that its latest news calls for.
func (s *Scene) Announcement() Draft { return s.card(s.Channel(), true) }

func (s *Scene) card(v Viewer, announce bool) Draft {
	var draft Draft
	switch s.State {
	case store.Cancelled:
		draft.Text = text.Lines(s.Title(v.Style), v.Say("cancelled-"+s.Reason))
	case store.Challenged:
		draft.Text = s.challenge(v.Style)
	default:
		words := text.Lines(s.heading(v.Style), s.lastMoves(v.Style), s.status(v.Style))
		draft = v.illustrated(words, v.boardAt(s.Course, len(s.Moves), v.Bottom))
	}
	draft.Menu, draft.Buttons = s.controls(v.Style)
	if v.memberID != 0 && !s.ToMove(v.memberID) {
		draft.Menu = nil
	}
	if s.Kind == store.BetweenMembers {
		s.address(&draft, v.Style, announce)
	}
	return draft
}

func (s *Scene) heading(style Style) string {
	plies := len(s.Moves)
	if s.State == store.Over {
		plies = max(plies-1, 0)
	}
	return text.Facts(s.Title(style), s.terms(style), style.Say("round", "Round", Round(s.Course, plies)), s.opening(style))
}

func (s *Scene) terms(style Style) string {
	switch {
	case s.Rated:
		return style.Say("rated")
	case s.Handicap != "":
		return style.Say("handicap-given", "Side", sideName(s.Course.Start().Turn()), "Handicap", text.New("handicap-"+s.Handicap))
	}
	return s.lesson(style)
}

func (s *Scene) opening(style Style) string {
	// Past the opening, its name would only crowd the card.
	const namedFor = 30
	if s.State == store.Playing && len(s.Moves) > namedFor {
		return ""
	}
	return style.openingName(s.Course)
}

func (s *Scene) challenge(style Style) string {
	side := s.CreatorSide()
	return text.Lines(
		text.Facts(s.Title(style), s.terms(style), style.Say("per-move", "Time", text.Duration(s.PerMove))),
		style.Say("challenge", "Name", s.player(style, side), "Side", text.New("short-"+side.String()), "Time", text.Duration(s.timeLeft)),
	)
}

// lastMoves names the latest move, and against the bot the whole latest round.
func (s *Scene) lastMoves(style Style) string {
	last := len(s.Moves) - 1
	switch {
	case last < 0:
		return ""
	case last > 0 && s.Kind == store.AgainstBot && s.Turn() == s.CreatorSide():
		return text.Lines(s.narrate(style, last-1), s.narrate(style, last))
	}
	return s.narrate(style, last)
}

// narrate says who made a move, what it took and whether it gave check.
func (s *Scene) narrate(style Style, ply int) string {
	before, move := s.Course.PositionAt(ply), s.Course.Moves()[ply]
	words := style.Say("played", "Name", s.player(style, before.Turn()), "Move", style.MoveName(before, move))
	if _, captures := before.At(move.To); captures {
		words += style.Say("takes", "Piece", style.kindAt(before, move.To))
	}
	if s.Course.PositionAt(ply + 1).InCheck() {
		words += style.Say("check")
	}
	return words
}

func (s *Scene) status(style Style) string {
	if s.State == store.Over {
		return text.Lines(s.Verdict(style), s.ratings(style), s.suggestion(style))
	}
	var notice string
	if s.Notice != "" {
		notice = style.Say("notice-" + s.Notice)
	}
	return text.Lines(notice, s.repetitionWarning(style), s.botStatus(style))
}

func (s *Scene) botStatus(style Style) string {
	switch {
	case s.Paused:
		return style.Say("bot-paused")
	case s.BotToMove():
		return style.Say("bot-thinking", "Time", text.Duration(search.ThinkingTime(s.Level)))
	case s.Tags[play.LessonTag] != "":
		return s.lessonStatus(style)
	case s.Kind == store.AgainstBot && len(s.Moves) < 2:
		return style.Say("how-to-move", "Example", Example(style, s.Course.Position()))
	}
	return ""
}

func (s *Scene) repetitionWarning(style Style) string {
	switch warning := s.Course.RepetitionWarning(); {
	case warning.Decisive:
		return style.Say("warning-loss", "Name", s.player(style, warning.Loser), "Reason", text.New("foul-"+string(warning.Verdict)))
	case warning.Over():
		return style.Say("warning-draw")
	}
	return ""
}

// Verdict says how a finished game ended.
func (s *Scene) Verdict(style Style) string {
	winner, decided := s.Winner()
	reason := text.New("reason-"+cmp.Or(s.Reason, "recorded"), "Loser", sideName(winner.Opponent()))
	switch {
	case decided && s.Assisted() && winner == s.CreatorSide():
		return style.Say("won-with-help", "Name", s.player(style, winner), "Reason", reason)
	case decided:
		return style.Say("won", "Name", s.player(style, winner), "Reason", reason)
	case s.Kind == store.Imported && s.Result == play.NoResult:
		return style.ruling(s.Course.Outcome())
	case s.Result == play.Drawn:
		return style.Say("drawn", "Reason", reason)
	}
	return style.Say("no-result", "Reason", reason)
}

func (s *Scene) ratings(style Style) string {
	var changes []string
	for side, member := range s.Members {
		for _, change := range s.ratingChanges {
			if change.MemberID == member.ID {
				changes = append(changes, fmt.Sprintf("%s %.0f (%+d)",
					s.player(style, engine.Side(side)), change.Reached, int(math.Round(change.Rating))))
			}
		}
	}
	if len(changes) == 0 {
		return ""
	}
	return style.Say("new-ratings", "Ratings", style.List(changes))
}

// suggestedLevel returns the level to try after a run of wins or losses, or 0.
func (s *Scene) suggestedLevel() int {
	level := s.Level
	if s.streak >= streakToSuggest {
		level++
	} else if s.streak <= -streakToSuggest {
		level--
	}
	if level == s.Level || !play.LevelAllowed(s.Server, level) {
		return 0
	}
	return level
}

func (s *Scene) suggestion(style Style) string {
	switch level := s.suggestedLevel(); {
	case level > s.Level:
		return style.Say("suggest-harder", "Count", s.streak, "Level", LevelName(level))
	case level > 0:
		return style.Say("suggest-easier", "Count", -s.streak, "Level", LevelName(level))
	}
	return ""
}
