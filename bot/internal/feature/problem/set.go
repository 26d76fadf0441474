package problem

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/fairplay"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

const (
	// mostMoves is the most that a solver may have to find.
	mostMoves = 15
	// mostOpen is how many problems one member may have open, and mostKept how many in all.
	mostOpen, mostKept = 10, 100

	usualTime, shortestTime, longestTime = text.Day, time.Minute, 30 * text.Day
)

// set handles /problem, and the buttons of other features that hand it a position.
func set(r *command.Request) (command.Answer, error) {
	start, err := r.Args.Position()
	if err != nil {
		return command.Answer{}, err
	} else if start == nil {
		return showLatest(r)
	}
	control := r.Args.TimeControl()
	p := &problem{start: *start, memberID: r.Member.ID, channelID: r.Channel.ID, lasts: cmp.Or(control.PerMove, control.Base, usualTime)}
	switch lack := r.Lacks(false); {
	case r.Place.Private():
		return command.Answer{}, text.Refuse("problem-in-private")
	case lack != nil:
		// The solution's card answers no command, so the bot needs the right to post.
		return command.Answer{}, lack
	case engine.NewGame(p.start).Outcome().Over():
		return command.Answer{}, text.Refuse("position-is-over")
	}
	if err := cmp.Or(checkTime(p.lasts), p.checkRoom(r.Tx), p.readSolution(r)); err != nil {
		return command.Answer{}, err
	}
	return p.examine(r)
}

// showLatest brings back the card of the latest problem that is open here, or says how to set one.
func showLatest(r *command.Request) (command.Answer, error) {
	id, err := store.Value[int64](r.Tx, "SELECT id FROM problems WHERE channel_id = $1 AND state = $2 ORDER BY id DESC LIMIT 1", r.Channel.ID, string(open))
	if err != nil || len(r.Args) > 0 {
		return command.Say(r.Note("problem-how")), store.UnlessMissing(err)
	}
	return command.Show(cardOf(id)), nil
}

func checkTime(lasts time.Duration) error {
	if lasts < shortestTime || lasts > longestTime {
		return text.Refuse("problem-bad-time", "Shortest", text.Duration(shortestTime), "Longest", text.Duration(longestTime))
	}
	return nil
}

func (p *problem) checkRoom(tx *store.Tx) error {
	count, err := store.Value[int](tx, "SELECT COUNT(*) FROM problems WHERE member_id = $1 AND state = $2", p.memberID, string(open))
	if count >= mostOpen {
		return text.Refuse("problem-too-many", "Count", mostOpen)
	}
	return err
}

// readSolution takes the setter's moves, if they have given any, up to the solver's last.
func (p *problem) readSolution(r *command.Request) error {
	typed := r.Args[solutionOption.Name]
	if typed == "" {
		return nil
	}
	read, err := coach.ParseTyped(r.Tx, r.Style, &p.start, typed)
	if err != nil {
		return err
	} else if read.Game.Start() != p.start || read.Game.Plies() == 0 {
		return &text.Refusal{Phrase: r.Style.RecordCause(record.ErrNoGame, nil)}
	}
	moves := read.Game.Moves()
	if len(moves) > 2*mostMoves && !r.Pressed() {
		return text.Refuse("problem-too-long", "Count", mostMoves)
	} else if len(moves) > 2*mostMoves {
		// The rest of a whole game is no solution, but its next move may be.
		moves = moves[:1]
	}
	p.solution = coach.VerdictsOf(moves[:len(moves)-1+len(moves)%2])
	return nil
}

// examine has the engine check the solution, or find one, and then posts the problem or tells its setter what is wrong.
func (p *problem) examine(r *command.Request) (command.Answer, error) {
	course, work, cost := p.played(p.solution), p.check, time.Duration(len(p.solution)+1)/2*moveTime
	if len(p.solution) == 0 {
		work, cost = p.solve, solutionTime
	}
	var positions []engine.Position
	for ply := range max(course.Plies(), 1) {
		positions = append(positions, course.PositionAt(ply))
	}
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		return command.Write(p.add), work(ctx, share)
	}
	return command.Later(command.Work{Audience: chat.Asker, Cost: cost, Do: do}), r.Share().Admit(r.Tx, positions...)
}

// add stores a problem that has been examined. It removes the setter's doubted problem, and their oldest closed ones.
func (p *problem) add(r *command.Request) (command.Answer, error) {
	// A second tap comes while the engine is still busy with the first.
	const doubleTap = 30 * time.Second
	twin, err := store.Value[int64](r.Tx, "SELECT id FROM problems WHERE member_id = $1 AND channel_id = $2 AND fen = $3 AND state = $4 AND due_at BETWEEN $5 AND $6",
		p.memberID, p.channelID, p.start.FEN(), string(open), r.Now.Add(p.lasts-doubleTap), r.Now.Add(p.lasts))
	if !errors.Is(err, store.ErrNotFound) {
		return command.Answer{Card: cardOf(twin), Anew: true}, err
	}
	err = remove(r.Tx, `member_id = $1 AND (state = $2 OR state = $3 AND id NOT IN (SELECT id FROM problems WHERE member_id = $1 ORDER BY id DESC LIMIT $4))`,
		p.memberID, string(doubted), string(closed), mostKept-1)
	if err != nil {
		return command.Answer{}, err
	}
	p.id, err = store.Value[int64](r.Tx, "INSERT INTO problems (member_id, channel_id, state, fen, solution, doubt, lasts, due_at) VALUES ("+store.Parameters(1, 8)+") RETURNING id",
		p.memberID, p.channelID, string(doubted), p.start.FEN(), p.solution, p.doubt, p.lasts, r.Now)
	if err != nil {
		return command.Answer{}, err
	} else if len(p.doubt) == 0 {
		return p.post(r)
	}
	if err := p.enter(r.Change, doubted, usualTime); err != nil {
		return command.Answer{}, err
	}
	return showSolution(r, p)
}

func (p *problem) post(r *command.Request) (command.Answer, error) {
	if err := p.checkRoom(r.Tx); err != nil {
		return command.Answer{}, err
	}
	err := errors.Join(p.enter(r.Change, open, p.lasts), fairplay.GuardProblem(r.Tx, p.id, p.start), cardOf(p.id).Open(r.Change, p.channelID))
	if p.channelID != r.Channel.ID {
		return command.Replace(r.Note("problem-posted")), err
	}
	return command.Answer{Card: cardOf(p.id), Anew: true}, err
}

func postAnyway(r *command.Request, p *problem) (command.Answer, error) {
	if p.state != doubted {
		return showSolution(r, p)
	}
	return p.post(r)
}

func postEngines(r *command.Request, p *problem) (command.Answer, error) {
	if p.state != doubted {
		return showSolution(r, p)
	}
	p.solution, p.doubt = nil, nil
	return p.examine(r)
}

func closeNow(r *command.Request, p *problem) (command.Answer, error) {
	if p.state == open {
		if err := p.close(r.Change); err != nil {
			return command.Answer{}, err
		}
	}
	return showSolution(r, p)
}

func changeTime(r *command.Request, p *problem) (command.Answer, error) {
	if lasts := time.Duration(min(timeButton.Of(r.Press), math.MaxInt16)) * time.Hour; p.state == open {
		if err := checkTime(lasts); err != nil {
			return command.Answer{}, err
		}
		if err := errors.Join(p.enter(r.Change, open, lasts), cardOf(p.id).Refresh(r.Change)); err != nil {
			return command.Answer{}, err
		}
	}
	return showSolution(r, p)
}
