// Package vote is a channel against the bot: members vote for each of its moves.
package vote

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/opponent"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
	"xiangqibot/engine"
	"xiangqibot/store"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

const (
	// kind names the vote's card and its record.
	kind = "vote"
	// closeJob ends a vote's round, and answerJob has the bot move in its game.
	closeJob  = "vote-close"
	answerJob = "vote-answer"
)

// The subject of each button is a vote, whose revision is its round.
const (
	pickButton   button.On[*engine.Square] = "vote-pick" // or nil to go back
	castButton   button.On[string]         = "vote-cast" // a choice
	showButton   button.Plain              = "vote-show"
	resumeButton button.Plain              = "vote-resume"
	stopButton   button.Plain              = "vote-stop"
	againButton  button.Plain              = "vote-again"
	exportButton button.Plain              = "vote-pgn"
)

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services) command.Feature {
	f := feature{services}
	moveOption := command.MoveOption
	moveOption.Complete = completeMove
	return command.Feature{
		Commands: []command.Command{
			{Name: "vote", Works: command.InGroups, Action: command.Reads(f.typed), Options: append([]command.Option{moveOption}, termOptions...)},
		},
		Buttons: map[button.Any]command.Action{
			pickButton:   command.Reads(command.OnSubject(voteHere, pick)),
			castButton:   command.Writes(command.OnSubject(voteHere, pressChoice)),
			showButton:   command.Reads(command.OnSubject(voteHere, show)),
			resumeButton: command.Writes(command.OnSubject(voteHere, pressResume)),
			stopButton:   {Run: command.OnSubject(voteHere, stop), Writes: true, Access: command.AdminsSeeMore},
			againButton:  command.Writes(command.OnSubject(voteHere, f.again)),
			exportButton: command.Reads(command.OnSubject(voteHere, export)),
		},
		Cards:      map[string]outbox.Source{kind: content},
		Jobs:       map[string]job.Func{closeJob: f.close, answerJob: opponent.Opponent{Services: services, MustWait: mustWait}.Answer},
		Boards:     boards,
		Board:      boardFor,
		BoardKinds: []string{kind},
		OnGame:     onGame,
		Records:    map[string]command.RecordSource{kind: command.Built(recordOf)},
		Forget:     command.Forget{First: recount, Deletes: []string{"vote_ballots.member_id"}},
	}
}

// recount refreshes the card of each open round in which the sender has voted.
func recount(r *command.Request) error {
	ids, err := store.Values[int64](r.Tx, `SELECT v.id FROM vote_ballots b JOIN votes v ON v.id = vote_id AND v.round = b.round
		JOIN games g ON g.id = game_id WHERE member_id = $1 AND state = 'playing' AND NOT aside`, r.Member.ID)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = outbox.Card{Kind: kind, SubjectID: ids[i]}.Refresh(r.Change)
	}
	return err
}
