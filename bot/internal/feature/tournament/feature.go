// Package tournament runs round robins and Swiss events: it enters players,
// starts their games, keeps the table and does what the organiser rules. Who
// meets whom, and who stands where, is in package event.
package tournament

import (
	_ "embed"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/outbox"
	"xiangqibot/bot/internal/text"
)

//go:embed phrases.toml
var phrases string

func init() { text.Register(phrases) }

// The kinds of card and job. The subject of each is a tournament.
const (
	tableCard = "tournament"
	pgnCard   = "tournament-pgn"
	roundJob  = "tournament-round"
)

// A pageButton shows something of a tournament. With a page it replaces the
// pressed message, and with none it opens a new one.
type pageButton = button.On[*int]

// The buttons. Each carries a tournament first.
const (
	joinButton        button.Plain     = "t-join"
	askWithdrawButton button.Plain     = "t-leave?"
	withdrawButton    button.On[int64] = "t-leave" // the member who was asked
	startButton       button.Plain     = "t-begin"

	crossTableButton pageButton = "t-table"
	gamesButton      pageButton = "t-games"
	myGamesButton    pageButton = "t-mine"
	eventsButton     pageButton = "t-events"
	showButton       pageButton = "t-show"
	pgnButton        pageButton = "t-pgn"

	handOverButton   button.On[string]         = "t-hand" // the platform's id for a member
	panelButton      pageButton                = "t-panel"
	pickPlayerButton pageButton                = "t-whose"
	pickGameButton   button.Kind[playersGames] = "t-which"
	askResultButton  button.Kind[pairingAt]    = "t-result?"
	resultButton     button.Kind[newResult]    = "t-result"
	pickLeaverButton pageButton                = "t-who"
	askRemoveButton  button.On[int64]          = "t-remove?" // a member
	removeButton     button.On[int64]          = "t-remove"  // a member
	askCloseButton   button.Plain              = "t-close?"
	closeButton      button.Kind[inRound]      = "t-close"
	extendButton     button.Kind[extension]    = "t-extend"
	askCancelButton  button.Plain              = "t-cancel?"
	cancelButton     button.Plain              = "t-cancel"
)

type (
	playersGames struct {
		ID           int64
		Player, Page int
	}
	pairingAt struct {
		ID    int64
		Place int
	}
	inRound struct {
		ID    int64
		Round int
	}
	extension struct {
		ID, ClosesAtUnix int64
		Days             int
	}
	newResult struct {
		pairingAt
		Seen   event.Result
		Wanted event.Result `after:" "`
	}
)

type feature struct{ *command.Services }

// New returns the feature.
func New(services *command.Services) command.Feature {
	f := feature{services}
	return command.Feature{
		Commands: []command.Command{{
			Name: "tournament", Works: command.InGroups, Options: options, Action: command.Action{Run: run, Access: command.AdminsSeeMore},
		}},
		Buttons: map[button.Any]command.Action{
			joinButton:        command.Writes(f.changing(join)),
			askWithdrawButton: command.Reads(command.OnSubject(tournamentHere, f.askToWithdraw)),
			withdrawButton:    command.Writes(f.changing(withdraw)),
			startButton:       f.ruling(start),

			crossTableButton:  viewing(crossTable),
			gamesButton:       viewing(allGames),
			myGamesButton:     viewing(myGames),
			eventsButton:      viewing(otherEvents),
			showButton:        viewing(showEvent),
			pgnButton:         viewing(sendPGN),
			button.Tournament: command.Reads(command.OnSubject((*command.Request).Game, showEventOfGame)),

			handOverButton:   {Run: f.changing(handOver), Writes: true, Access: command.Admins},
			panelButton:      organising(panel),
			pickPlayerButton: organising(pickPlayer),
			pickGameButton:   organising(pickGame),
			askResultButton:  organising(askResult),
			resultButton:     f.ruling(setResult),
			pickLeaverButton: organising(pickLeaver),
			askRemoveButton:  organising(askToRemove),
			removeButton:     f.ruling(remove),
			askCloseButton:   organising(askToClose),
			closeButton:      f.ruling(closeRound),
			extendButton:     f.ruling(extend),
			askCancelButton:  organising(askToCancel),
			cancelButton:     f.ruling(cancel),
		},
		Cards:  map[string]outbox.Source{tableCard: tableContent, pgnCard: pgnContent, callCard: callContent},
		Jobs:   map[string]job.Func{roundJob: f.watchRound},
		OnGame: f.onGame,
		Forget: command.Forget{First: f.forget, Keeps: []string{"tournaments.organiser_id", "tournament_players.member_id"}},
	}
}
