package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

// Complete implements [chat.Handler]. What cannot be completed has no suggestions.
func (h *Handler) Complete(ctx context.Context, event chat.Request, option string) (choices []chat.Choice) {
	cmd, _ := h.commandCalled(event.Command)
	i := slices.IndexFunc(cmd.Options, func(o Option) bool { return o.Name == option && o.Complete != nil })
	if i < 0 || h.blocked(event) || !h.allowed(event) {
		return nil
	}
	complete := func(tx *store.Tx) (err error) {
		event.Locale = text.Nearest(event.Locale)
		r := &Request{Request: event, Args: Args{}, Tx: tx, Now: h.Jobs.Now(), handler: h}
		_, _, err = r.recognise()
		if err = cmp.Or(err, r.checkKnown()); err == nil {
			choices, err = cmd.Options[i].Complete(r, event.Options[option])
		}
		return err
	}
	sender := h.senderOf(event)
	sender.InTurn(func() {
		if sender.overworked() {
			return
		}
		h.Jobs.Tasks.Safely(func() {
			if err := sender.Read(ctx, h.DB, complete); err != nil {
				h.Log.Debug("nothing to suggest", "command", event.Command, "error", err)
			}
		})
	})
	return choices[:min(len(choices), view.MenuSize)]
}

// CompleteMove suggests moves in the nearest games that wait for the sender, or
// else on the board that they last touched.
func CompleteMove(r *Request, typed string) ([]chat.Choice, error) {
	if given := r.Options[gameName]; given != "" {
		if err := r.Args.set(GameOption, given); err != nil {
			return nil, err
		}
	}
	// A suggestion that has been picked comes back as its label, number and gloss included.
	r.Args.splitMove(typed)
	typed = r.Args[moveName]
	boards, err := r.boards()
	if err != nil || len(boards) == 0 {
		return nil, err
	}
	_, named := r.GameNumber()
	numbered := (len(boards) > 1 || named) && r.Options[gameName] == ""
	boards = narrow(filter(narrow(boards, isHere), onTurn), isGame)
	slices.SortStableFunc(boards, func(a, b Candidate) int { return cmp.Compare(a.GameID, b.GameID) })
	var choices []chat.Choice
	for _, b := range boards {
		moves := r.movesBeginning(b.Position, typed)
		if !isGame(b) {
			return r.moveChoices(b.Position, moves, ""), nil
		}
		if typed == "" {
			// The first game's moves alone would fill the menu.
			moves = moves[:min(len(moves), max(view.MenuSize/len(boards), 1))]
		}
		var number string
		if numbered {
			number = fmt.Sprintf("#%d ", b.GameID)
		}
		choices = append(choices, r.moveChoices(b.Position, moves, number)...)
	}
	return choices, nil
}

// SuggestMoves returns the moves in a position that could be what is being typed.
func (r *Request) SuggestMoves(position engine.Position, typed string) []chat.Choice {
	return r.moveChoices(position, r.movesBeginning(position, withoutGloss(typed)), "")
}

func (r *Request) moveChoices(position engine.Position, moves []engine.Move, number string) []chat.Choice {
	choices := make([]chat.Choice, len(moves))
	for i, move := range moves {
		choices[i] = chat.Choice{Label: number + r.Style.MoveName(position, move), Value: number + move.String()}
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
// those whose names begin with it, in any notation or in the sender's gloss.
func (r *Request) movesBeginning(position engine.Position, typed string) []engine.Move {
	move, err := position.ReadMove(typed)
	if refusal, refused := errors.AsType[*engine.MoveError](err); !refused {
		return []engine.Move{move}
	} else if len(refusal.Candidates) > 0 {
		return refusal.Candidates
	}
	typed = sameSpelling.Replace(Squeeze(typed))
	return slices.DeleteFunc(view.InMenuOrder(position), func(move engine.Move) bool {
		names := append(r.Style.Glosses(position, move), position.Name(move, engine.Chinese), position.Name(move, engine.WXF), move.String())
		return !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(sameSpelling.Replace(Squeeze(name)), typed) })
	})
}

func completeGame(r *Request, typed string) ([]chat.Choice, error) {
	games, err := r.Unfinished(r.Member)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, g := range games {
		ids = append(ids, g.ID)
	}
	past, err := pastGames(r, strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(typed))), ""))
	if err != nil {
		return nil, err
	}
	scenes, err := scene.Outlines(r.Tx, append(ids, past...))
	if err != nil {
		return nil, err
	}
	var choices []chat.Choice
	for _, s := range scenes {
		label := s.Label(r.Style, r.Member.ID)
		if s.Ended() {
			label = text.Facts(label, strings.Trim(s.Result, game.NoResult), s.Zone.Date(s.UpdatedAt))
		}
		if strings.Contains(Squeeze(label), Squeeze(typed)) {
			choices = append(choices, chat.Choice{Label: label, Value: fmt.Sprint(s.ID)})
		}
	}
	return choices, nil
}

// pastGames returns the sender's latest games, played or imported, whose number or players have some text in them.
func pastGames(r *Request, typed string) ([]int64, error) {
	return store.Values[int64](r.Tx, `SELECT g.id FROM games g
		LEFT JOIN members m ON m.id = CASE WHEN red_id = $1 THEN black_id ELSE red_id END
		WHERE g.id IN (SELECT id FROM games WHERE red_id = $1 AND state = 'over' UNION ALL SELECT id FROM games WHERE black_id = $1 AND state = 'over'
			UNION ALL SELECT id FROM games WHERE creator_id = $1 AND kind = 'imported')
		AND CAST($2 AS BIGINT) IN (0, server_id)
		AND REPLACE(LOWER('#' || g.id || COALESCE(m.name, '') || tags), ' ', '') LIKE $3 ESCAPE '!'
		ORDER BY updated_at DESC, g.id DESC LIMIT 25`, r.Member.ID, r.Scope(), "%"+likeEscaper.Replace(typed)+"%")
}

var likeEscaper = strings.NewReplacer("!", "!!", "%", "!%", "_", "!_")

func completeTime(r *Request, typed string) ([]chat.Choice, error) {
	typed = Squeeze(typed)
	offered := []string{"10m", "1h", "12h", "1d", "3d", "7d", "5+3", "10+5", "15+10", "20+0", "30+10"}
	if _, whole := timeShape(typed); whole {
		offered = []string{typed}
	} else if typed != "" {
		offered = []string{typed + "m", typed + "h", typed + "d", strings.TrimSuffix(typed, "+") + "+5"}
	}
	var choices []chat.Choice
	for _, value := range offered {
		if meaning, ok := timeShape(value); ok {
			label := text.Facts(value, play.TimeName(Args{timeName: meaning}.TimeControl()).Say(r.Style.Printer))
			choices = append(choices, chat.Choice{Label: label, Value: value})
		}
	}
	return choices, nil
}
