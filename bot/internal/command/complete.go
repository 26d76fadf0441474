package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// Complete implements [chat.Handler]. What cannot be completed has no suggestions.
func (h *Handler) Complete(ctx context.Context, r chat.Request, option string) (choices []chat.Choice) {
	c := &call{Handler: h, Asker: &outbox.Asker{Request: r}, args: arguments{}}
	typed := squeezed(r.Options[option])
	switch printer := text.For(r.Locale, r.ServerLocale); option {
	case timeOption.Name:
		return completeTime(printer, typed)
	case valueOption.Name:
		return completeValue(printer, r.Options[settingOption().Name], typed)
	}
	h.Crew.Shield(func() {
		err := h.DB.Read(ctx, func(tx *store.Tx) (err error) {
			c.Desk = play.Desk{Tx: tx, Now: h.Now()}
			if err = c.recognise(); err != nil {
				return err
			}
			if option == moveOption.Name {
				choices, err = c.completeMove(r.Options[option])
			} else {
				choices, err = c.completeGame(typed)
			}
			return err
		})
		if err != nil {
			h.Log.Debug("nothing to suggest", "command", r.Command, "error", err)
		}
	})
	return choices[:min(len(choices), view.MenuSize)]
}

func squeezed(typed string) string { return strings.Join(strings.Fields(fold(typed)), "") }

func (c *call) completeMove(typed string) ([]chat.Choice, error) {
	if given := c.Options[gameOption.Name]; given != "" {
		if err := c.args.set(gameOption, given); err != nil {
			return nil, err
		}
	}
	// A suggestion that has been picked comes back as its label, number and gloss included.
	c.args.splitMove(typed)
	typed = squeezed(c.args[moveOption.Name])
	attempt, err := c.openAttempt()
	if err != nil {
		return nil, err
	}
	// Without its game's number, a move could be taken for the open puzzle.
	_, named := c.number()
	numbered := (named || attempt != nil) && c.Options[gameOption.Name] == ""
	games, err := c.candidates(c.Member)
	if err != nil {
		return nil, err
	}
	games = slices.DeleteFunc(games, func(g *play.Game) bool { return !c.myTurn(g) })
	if len(games) == 0 && attempt != nil && !named {
		return c.moveChoices(attempt.Position(), movesBeginning(attempt.Position(), typed), ""), nil
	}
	var choices []chat.Choice
	for _, g := range games {
		var number string
		if len(games) > 1 || numbered {
			number = fmt.Sprintf("#%d ", g.ID)
		}
		position := g.Course.Position()
		moves := movesBeginning(position, typed)
		if typed == "" {
			// The first game's moves alone would fill the menu.
			moves = moves[:min(len(moves), max(view.MenuSize/len(games), 1))]
		}
		choices = append(choices, c.moveChoices(position, moves, number)...)
	}
	return choices, nil
}

func (c *call) moveChoices(position engine.Position, moves []engine.Move, number string) []chat.Choice {
	choices := make([]chat.Choice, len(moves))
	for i, move := range moves {
		choices[i] = chat.Choice{Label: number + c.Style.MoveName(position, move), Value: number + move.String()}
	}
	return choices
}

// sameSpelling writes both sides' characters and numerals one way.
var sameSpelling = strings.NewReplacer(
	"一", "1", "二", "2", "三", "3", "四", "4", "五", "5", "六", "6", "七", "7", "八", "8", "九", "9",
	"帥", "帅", "将", "帅", "將", "帅", "士", "仕", "象", "相", "馬", "马", "傌", "马", "車", "车", "俥", "车",
	"砲", "炮", "包", "炮", "卒", "兵", "進", "进", "後", "后",
)

// movesBeginning returns the move that the text is, if it is one, and else
// those whose names begin with it in any notation.
func movesBeginning(position engine.Position, typed string) []engine.Move {
	if move, err := position.ReadMove(typed); err == nil {
		return []engine.Move{move}
	}
	return slices.DeleteFunc(view.InMenuOrder(position), func(move engine.Move) bool {
		return !slices.ContainsFunc([]engine.Notation{engine.Chinese, engine.WXF, engine.ICCS}, func(n engine.Notation) bool {
			return strings.HasPrefix(sameSpelling.Replace(fold(position.Name(move, n))), sameSpelling.Replace(typed))
		})
	})
}

func (c *call) completeGame(typed string) ([]chat.Choice, error) {
	games, err := c.unfinished(c.Member)
	if err != nil {
		return nil, err
	}
	if last, err := c.last(c.Member, 0); err != nil {
		return nil, err
	} else if last != nil {
		games = append(games, last)
	}
	var choices []chat.Choice
	for _, g := range games {
		scene, err := c.scene(g)
		if err != nil {
			return nil, err
		}
		if label := scene.Label(c.Style, c.MemberID); strings.Contains(squeezed(label), typed) {
			choices = append(choices, chat.Choice{Label: label, Value: fmt.Sprint(g.ID)})
		}
	}
	return choices, nil
}

func completeTime(p text.Printer, typed string) []chat.Choice {
	offered := []string{"10m", "1h", "12h", "1d", "3d", "7d"}
	if _, whole := timeShape(typed); whole {
		offered = []string{typed}
	} else if typed != "" {
		offered = []string{typed + "m", typed + "h", typed + "d"}
	}
	var choices []chat.Choice
	for _, value := range offered {
		meaning, _ := timeShape(value)
		if perMove, err := time.ParseDuration(meaning); err == nil {
			label := text.Facts(value, p.Say("per-move", "Time", text.Duration(perMove)))
			choices = append(choices, chat.Choice{Label: label, Value: value})
		}
	}
	return choices
}

func completeValue(p text.Printer, settingName, typed string) (choices []chat.Choice) {
	for _, s := range settingsTable() {
		for _, value := range s.values {
			if label := s.label(value).Say(p); s.name == settingName && strings.Contains(squeezed(label+value), typed) {
				choices = append(choices, chat.Choice{Label: label, Value: value})
			}
		}
	}
	return choices
}
