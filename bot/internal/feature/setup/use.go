package setup

import (
	"errors"
	"slices"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
)

// A use is a command that takes the position, and the phrase on its button.
type use struct {
	command, label string
	// inChannel is set for a use that needs other members.
	inChannel bool
	// searches is set for a use that puts the engine to work, and so must pass the fair-play gate.
	searches bool
}

var analysis = use{command: "analyze", label: "button-analyze", searches: true}

var uses = []use{
	analysis,
	{command: "study", label: "button-study"},
	{command: "play", label: "button-play-bot", searches: true},
	{command: "challenge", label: "button-setup-challenge"},
	{command: "problem", label: "button-set-problem", inChannel: true, searches: true},
}

func pressUse(r *command.Request, s *setup) (command.Answer, error) {
	i := slices.IndexFunc(uses, func(u use) bool { return u.command == useButton.Of(r.Press) })
	switch {
	case i < 0:
		return command.Answer{}, text.Refuse("unknown-button")
	case s.revision != r.Press.Subject().Revision:
		return command.Show(cardOf(s.id)), nil
	}
	return uses[i].on(r, s)
}

// on hands the position over. Whoever plays it has the side to move.
func (u use) on(r *command.Request, s *setup) (command.Answer, error) {
	position, err := s.playable()
	if err == nil && u.searches {
		err = s.checkFairPlay(r)
	}
	if err != nil {
		return command.Answer{}, err
	}
	side := s.bottom()
	if u.command == "play" || u.command == "challenge" {
		side = s.Turn()
	}
	args := command.Args{command.FENOption.Name: position.FEN()}
	if s.opening != "" {
		args = s.openingArgs()
	}
	args[command.SideOption.Name] = side.String()
	return r.As(u.command, args)
}

func (s *setup) openingArgs() command.Args {
	return command.Args{command.OpeningOption.Name: s.opening}
}

// checkFairPlay tries either side's move, since a picture does not show whose it is.
func (s *setup) checkFairPlay(r *command.Request) error {
	var positions []engine.Position
	for _, side := range []engine.Side{s.Turn(), s.Turn().Opponent()} {
		if position, err := s.WithTurn(side).Position(); err == nil {
			positions = append(positions, position)
		}
	}
	return fairplay.CheckFor(r.Tx, r.Member.ID, positions...)
}

// playable returns the position, or a refusal that says why the pieces make none.
func (s *setup) playable() (engine.Position, error) {
	position, err := s.Position()
	if fault, faulty := errors.AsType[*engine.FENError](err); faulty {
		err = &text.Refusal{Phrase: impossible(fault)}
	}
	return position, err
}

func impossible(fault *engine.FENError) text.Phrase {
	if len(fault.Points) == 0 {
		// An empty board has no generals yet, which deserves no warning.
		return text.New("setup-needs-generals")
	}
	return text.New("setup-impossible", "Reason", text.New("fen-"+string(fault.Fault)), "Points", pointList(fault.Points))
}

// A pointList names some points, or the first few of many.
type pointList []engine.Square

// Say implements [text.Sayer].
func (points pointList) Say(p text.Printer) string {
	const most = 8
	var names []string
	for _, point := range points[:min(len(points), most)] {
		names = append(names, point.String())
	}
	if len(points) > most {
		names = append(names, "…")
	}
	return p.List(names)
}
