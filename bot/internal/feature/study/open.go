package study

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/scene"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/record"
	"xiangqibot/store"
)

// justImported is how long a bare /study means the channel's last import.
const justImported = time.Hour

// A recordToOpen says which record to open, and how.
type recordToOpen struct {
	source string
	id     int64
	// ply is -1 for wherever the study was left, or else where a reader would begin.
	ply    int
	hidden bool
	// bottom is nil to leave the board as it is.
	bottom *engine.Side
	// moves are typed ones, to go on with from the record's end.
	moves string
	// bare leaves out the comments and variations.
	bare bool
}

// leadingNumber matches what could be a game's number at the start of typed moves.
var leadingNumber = regexp.MustCompile(`^(?:[#＃]([0-9０-９]{1,15})|([0-9０-９]{1,15})(?:[\s　]|$))`)

// takeGameNumber moves a game's number from the typed moves to its own argument.
// Before moves, four digits are a move themselves, and a 1 numbers the first round
// unless the sender is playing game 1.
func takeGameNumber(r *command.Request) error {
	typed := r.Args[movesOption.Name]
	found := leadingNumber.FindStringSubmatch(typed)
	if _, given := r.Args[command.GameOption.Name]; found == nil || given || r.Options[movesOption.Name] != "" {
		return nil
	}
	bare, moves := text.Fold(found[2]), strings.TrimSpace(typed[len(found[0]):])
	if moves != "" && (len(bare) == 4 || bare == "1") {
		games, err := r.Running(r.Member)
		if !slices.ContainsFunc(games, func(g *play.Game) bool { return fmt.Sprint(g.ID) == bare }) {
			return err
		}
	}
	r.Args[command.GameOption.Name], r.Args[movesOption.Name] = text.Fold(found[1])+bare, moves
	return nil
}

func open(r *command.Request) (command.Answer, error) {
	start, err := r.Args.Position()
	if err == nil && start == nil {
		err = takeGameNumber(r)
	}
	if err != nil {
		return command.Answer{}, err
	}
	moves := r.Args[movesOption.Name]
	_, given := r.Args[command.GameOption.Name]
	switch id, named := r.GameNumber(); {
	case given && start != nil:
		return command.Answer{}, text.Refuse("study-game-or-position")
	case r.Args[command.OpeningOption.Name] != "":
		return openLine(r, moves)
	case named && start == nil:
		return recordToOpen{source: scene.RecordSource, id: id, ply: -1, moves: moves}.open(r)
	case start != nil || moves != "":
		return openTyped(r, start, moves)
	}
	id, err := store.Value[int64](r.Tx, `SELECT id FROM games WHERE kind = 'imported' AND channel_id = $1 AND updated_at > $2
		ORDER BY updated_at DESC, id DESC LIMIT 1`, r.Channel.ID, r.Now.Add(-justImported))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return openNew(r)
	case err != nil:
		return command.Answer{}, err
	}
	return recordToOpen{source: scene.RecordSource, id: id, ply: -1}.open(r)
}

func fresh(r *command.Request, from *record.Record) *study {
	return &study{tree: tree{Record: from, unsaved: true}, memberID: r.Member.ID, hidden: r.Display(false).Audience.Hidden()}
}

func openNew(r *command.Request) (command.Answer, error) {
	return fresh(r, &record.Record{Game: engine.NewGame(engine.Start())}).store(r, true)
}

// openLine opens an opening at its end, or at the end of some moves that go on from there.
func openLine(r *command.Request, moves string) (command.Answer, error) {
	line, _ := r.Args.Opening()
	s := fresh(r, &record.Record{Game: view.PlayOut(engine.Start(), line.Moves)})
	s.path, s.flipped = s.wholeLine(), r.Args.Side(engine.Red) == engine.Black
	if moves != "" {
		if err := cmp.Or(s.goOnWith(r, moves), s.checkSize()); err != nil {
			return command.Answer{}, err
		}
	}
	return s.store(r, true)
}

func openTyped(r *command.Request, start *engine.Position, moves string) (command.Answer, error) {
	read, err := readTyped(r, start, moves)
	if err != nil {
		return command.Answer{}, err
	}
	s := fresh(r, read)
	s.path, s.flipped = s.wholeLine(), r.Args.Side(engine.Red) == engine.Black
	if err := s.checkSize(); err != nil {
		return command.Answer{}, err
	}
	return s.store(r, true)
}

// readTyped takes comments and variations too, as in PGN. What it has had to
// assume becomes a comment on the last move, where the study opens.
func readTyped(r *command.Request, start *engine.Position, moves string) (*record.Record, error) {
	read, err := coach.ParseTyped(r.Tx, r.Style, start, strings.TrimPrefix(moves, "moves "))
	if err != nil {
		return nil, err
	}
	last := read.Node(make(record.Path, read.Game.Plies()))
	for _, notice := range read.Notices {
		last.Comment = text.Lines(last.Comment, "⚠️ "+r.PublicStyle().RecordNotice(notice))
	}
	return read, nil
}

// goOnWith adds typed moves at the place shown, and shows their end.
func (s *study) goOnWith(r *command.Request, moves string) error {
	course := s.course()
	read, err := readTyped(r, new(course.Position()), moves)
	if err != nil {
		return err
	}
	if read.Game.Start() != course.Position() {
		return text.Refuse("study-game-or-position")
	}
	if s.edit(func() { err = s.merge(s.path, read.Node(nil)) }); err != nil {
		return err
	}
	s.goTo(s.find(slices.Concat(course.Moves(), read.Game.Moves())))
	return nil
}

func openPressed(r *command.Request) (command.Answer, error) {
	at := button.Study.Of(r.Press)
	return recordToOpen{source: at.Source, id: at.ID, ply: at.Ply, hidden: r.Display(true).Audience.Hidden(), bottom: at.Bottom, bare: at.MainLineOnly == 1}.open(r)
}

func (o recordToOpen) open(r *command.Request) (command.Answer, error) {
	from, err := r.Record(o.source, o.id)
	if err != nil {
		return command.Answer{}, err
	}
	s := fresh(r, from.MainLine)
	s.origin, s.hidden = fmt.Sprint(o.source, "/", o.id), o.hidden
	if o.source == scene.RecordSource {
		if err := s.attach(r, o.id); err != nil {
			return command.Answer{}, err
		}
	}
	moves := from.MainLine.Game.Moves()
	if s, err = s.orEarlier(r); err == nil && s.id == 0 && !o.bare {
		if from.Size > largestKB<<10 {
			return command.Answer{}, o.offerBare(r, text.New("study-too-large", "KB", largestKB), min(max(o.ply, 0), len(moves)))
		}
		s.Record, err = from.Whole()
	}
	if err != nil {
		return command.Answer{}, err
	}
	switch {
	case o.ply >= 0:
		moves = moves[:min(o.ply, len(moves))]
	case s.live == nil && o.moves == "":
		moves = s.course().Moves()
	}
	path, err := s.graft(moves)
	if s.goTo(path); err == nil && o.moves != "" {
		err = s.goOnWith(r, o.moves)
	}
	if err == nil && s.unsaved {
		err = s.checkSize()
		if tooLarge, refused := errors.AsType[*text.Refusal](err); refused && s.id == 0 && !o.bare {
			err = o.offerBare(r, tooLarge.Phrase, len(path))
		}
	}
	if err != nil {
		return command.Answer{}, err
	}
	s.flipped = *cmp.Or(o.bottom, new(s.bottom())) == engine.Black
	return s.store(r, true)
}

// offerBare refuses a record that is too large, with a button that opens its main line at a ply.
func (o recordToOpen) offerBare(r *command.Request, why text.Phrase, ply int) error {
	return command.Ask(why, button.Study.New(r.Style.Say("button-study-bare"), button.Record{ID: o.id, MainLineOnly: 1, Source: o.source, Ply: ply}))
}

// attach ties a new study to its game, and turns the board as that game's other views have it.
func (s *study) attach(r *command.Request, gameID int64) error {
	g, err := r.Game(gameID)
	if err != nil {
		return err
	}
	if g.State == game.Challenged {
		return text.Refuse("not-begun", "Game", g.ID)
	}
	if !g.Ended() {
		s.gameID, s.followed, s.live = g.ID, progress(g), g
	}
	s.hidden = s.hidden || s.ownGame()
	shown, err := scene.Load(r.Tx, g)
	if err != nil {
		return err
	}
	viewer := shown.Channel()
	if s.hidden || r.Place.Private() {
		viewer = shown.SeenBy(r.Member.ID, r.Style)
	}
	s.flipped = viewer.Bottom == engine.Black
	return nil
}

// orEarlier returns the study that the sender already has of the same record, with
// their work in it, unless that is on a card in another channel.
func (s *study) orEarlier(r *command.Request) (*study, error) {
	id, err := store.Value[int64](r.Tx, `SELECT id FROM studies WHERE member_id = $1 AND origin = $2 AND hidden = $3 AND (hidden OR channel_id = $4)
		ORDER BY id DESC LIMIT 1`, s.memberID, s.origin, s.hidden, r.Channel.ID)
	if err != nil {
		return s, store.UnlessMissing(err)
	}
	return load(r.Tx, id)
}

// takeCopy gives anyone who sees a study a copy of their own. The copy is hidden where the platform can hide it.
func takeCopy(r *command.Request, original *study) (command.Answer, error) {
	s := fresh(r, original.Record)
	s.path, s.flipped = original.path, original.flipped
	s.gameID, s.followed, s.live = original.gameID, original.followed, original.live
	s.hidden = original.hidden || s.ownGame() || r.DisplayTo(chat.Asker).Audience.Hidden()
	return s.store(r, true)
}

// showAgain brings one of the sender's studies to where they are.
func showAgain(r *command.Request, s *study) (command.Answer, error) {
	s.goTo(s.path)
	return s.store(r, true)
}

// share gives a hidden study a card in the channel.
func share(r *command.Request, s *study) (command.Answer, error) {
	if !s.shareable() {
		return command.Answer{}, text.Refuse("unknown-button")
	}
	s.hidden = false
	s.goTo(s.path)
	return s.store(r, true)
}

func (s *study) shareable() bool { return s.hidden && !s.ownGame() }
