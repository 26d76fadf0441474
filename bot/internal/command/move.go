package command

import (
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (c *call) myTurn(g *play.Game) bool { return g.ToMove(c.MemberID) }

func (c *call) move() (answer, error) {
	typed := c.args[moveOption.Name]
	if typed == "" {
		g, err := c.running(button.Show, c.myTurn)
		if err != nil {
			return answer{}, err
		}
		return cardOf(g), c.CheckTurn(g)
	}
	if attempt, err := c.attemptForMove(typed); err != nil {
		return answer{}, err
	} else if attempt != nil {
		return c.tryMove(attempt, typed)
	}
	g, err := c.gameForMove(typed)
	if err != nil {
		return answer{}, err
	}
	if err := c.CheckTurn(g); err != nil {
		return answer{}, err
	}
	move, err := g.Course.Position().ReadMove(typed)
	if err != nil {
		return c.refuseMove(g, err)
	}
	return c.offerMove(g, move)
}

// gameForMove tells games apart by whose turn it is and where the move is legal.
func (c *call) gameForMove(typed string) (*play.Game, error) {
	games, err := c.candidates(c.Member)
	if err != nil {
		return nil, err
	}
	legal := func(g *play.Game) bool {
		_, err := g.Course.Position().ReadMove(typed)
		return err == nil && c.myTurn(g)
	}
	games = narrow(games, c.myTurn, legal)
	switch {
	case len(games) < 2:
		return single(games, button.Move)
	case !legal(games[0]):
		// Every one of them refuses the move, so the first may say why.
		return games[0], nil
	}
	return nil, &whichGame{games: games, action: button.Move, argument: func(g *play.Game) string {
		move, _ := g.Course.Position().ReadMove(typed)
		return move.String()
	}}
}

// refuseMove says why a move cannot be played, with buttons for what an ambiguous one could mean.
func (c *call) refuseMove(g *play.Game, failure error) (answer, error) {
	refusal, ok := errors.AsType[*engine.MoveError](failure)
	if !ok {
		return answer{}, failure
	}
	reason := moveRefusal(c.Style, g.Course.Position(), refusal)
	if refusal.Problem != engine.Ambiguous {
		return answer{}, reason
	}
	scene, err := c.scene(g)
	if err != nil {
		return answer{}, err
	}
	draft := view.Note(reason.Say(c.Style.Printer))
	draft.Buttons = view.Rows(scene.MoveButtons(c.Style, refusal.Candidates), 5, 2)
	return say(draft), nil
}

func (c *call) pressMove() (answer, error) {
	g, err := c.onTurn()
	if err != nil {
		return answer{}, err
	}
	move, err := g.Course.Position().ReadMove(c.press.Argument)
	if err != nil {
		return c.refuseMove(g, err)
	}
	return c.offerMove(g, move)
}

// onTurn returns the pressed button's game, if the member may move in it.
func (c *call) onTurn() (*play.Game, error) {
	g, err := c.named()
	if err != nil {
		return nil, err
	}
	return g, c.CheckTurn(g)
}

// offerMove plays a legal move, or first shows it to a member who confirms each one.
func (c *call) offerMove(g *play.Game, move engine.Move) (answer, error) {
	if c.Member.ConfirmMoves && c.press.Action != button.Confirm {
		return c.showStep(g, func(scene *view.Scene, viewer view.Viewer) (view.Draft, error) { return scene.Preview(viewer, move) })
	}
	if g.Kind == store.AgainstBot && c.Opponent.Busy(g) {
		return answer{}, text.Refuse("busy")
	}
	return cardOf(g), c.Move(g, move)
}
