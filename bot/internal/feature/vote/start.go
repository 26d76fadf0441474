package vote

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/game"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/searchpool"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine"
	"xiangqibot/engine/search"
	"xiangqibot/store"
)

const (
	usualPeriod    = 10 * time.Minute
	shortestPeriod = 10 * time.Second
	longestPeriod  = 7 * text.Day
	// maxRunning is for one server, and leaves out games that are put aside.
	maxRunning = 25
)

var (
	periodOption = command.Option{Option: chat.Option{Name: "time"}, Wording: "vote-time", Shape: periodShape, Complete: completePeriod}
	termOptions  = []command.Option{periodOption, command.LevelOption, command.SideOption}

	stopWords      = "stop end cancel 结束 結束 停止 取消 dừng hủy kết-thúc"
	secondsPattern = regexp.MustCompile(`^(.*?)(\d{1,5})(?:s|secs?|seconds?|giay|秒[钟鐘]?)$`)
)

// periodShape reads a time for each move, which here may also have seconds.
func periodShape(word string) (string, bool) {
	groups := secondsPattern.FindStringSubmatch(word)
	if groups == nil {
		return command.TimeOption.Shape(word)
	}
	larger, ok := command.TimeOption.Shape(groups[1])
	if groups[1] == "" {
		larger, ok = "", true
	}
	return larger + groups[2] + "s", ok
}

func completePeriod(r *command.Request, typed string) (choices []chat.Choice, _ error) {
	values := []string{"1m", "5m", "10m", "1h", "12h", "1d"}
	if typed = command.Squeeze(typed); typed != "" {
		values = []string{typed, typed + "m", typed + "h", typed + "d"}
	}
	for _, value := range values {
		meaning, _ := periodShape(value)
		if period, err := time.ParseDuration(meaning); err == nil {
			choices = append(choices, chat.Choice{Label: text.Facts(value, r.Style.Say("per-move", "Time", text.Duration(period))), Value: value})
		}
	}
	return choices, nil
}

// typed votes, starts a game, or shows the one that the channel has.
func (f feature) typed(r *command.Request) (command.Answer, error) {
	if r.Place.Private() {
		return command.Answer{}, text.Refuse("vote-in-private")
	}
	args, choice := maps.Clone(r.Args), r.Args[command.MoveOption.Name]
	delete(args, command.MoveOption.Name)
	// Terms in several words, such as "level 5", have been taken for a move.
	if more, err := (command.Command{Options: termOptions}).Read(nil, choice); err == nil {
		maps.Copy(args, more)
		choice = ""
	}
	v, err := unfinishedIn(r.Tx, r.Channel.ID)
	switch {
	case err != nil:
		return command.Answer{}, err
	case choice == "" && (v == nil || len(args) > 0):
		chosen, err := termsOf(r, args)
		return command.Write(func(r *command.Request) (command.Answer, error) { return f.start(r, chosen) }), err
	case choice == "":
		return show(r, v)
	case len(args) > 0:
		return command.Answer{}, text.Refuse("vote-move-and-terms", "Text", text.Quotable(choice))
	case v == nil:
		return command.Answer{}, text.Refuse("vote-none")
	case text.Among(stopWords, choice), text.New("vote-button-stop").IsCalled(choice):
		return command.Answer{}, command.Ask(text.New("vote-confirm-stop"), v.stopButton(r.Style))
	}
	return command.Write(castTyped(v, choice)), nil
}

func termsOf(r *command.Request, args command.Args) (chosen terms, err error) {
	chosen = terms{side: args.Side(engine.Red), period: usualPeriod}
	if typed := args[periodOption.Name]; typed != "" {
		// A whole-game clock is no duration.
		if chosen.period, err = time.ParseDuration(typed); err != nil || chosen.period < shortestPeriod || chosen.period > longestPeriod {
			return chosen, text.Refuse("time-out-of-range", "Shortest", text.Duration(shortestPeriod), "Longest", text.Duration(longestPeriod))
		}
	}
	level, err := command.ReadLevel(args[command.LevelOption.Name])
	chosen.level = cmp.Or(level, play.LevelOf(r.Server))
	return chosen, err
}

func (f feature) again(r *command.Request, v *vote) (command.Answer, error) {
	return f.start(r, terms{v.Host, v.Level, v.period})
}

// start begins a game, in place of one that has been put aside.
func (f feature) start(r *command.Request, chosen terms) (command.Answer, error) {
	earlier, err := unfinishedIn(r.Tx, r.Channel.ID)
	switch {
	case err != nil:
		return command.Answer{}, err
	case earlier != nil && !earlier.aside:
		return command.Answer{}, command.Ask(text.New("vote-already"), showButton.New(r.Style.Say("button-show"), earlier.subject()), earlier.stopButton(r.Style))
	case f.Pool.Busy(searchpool.Request{Limits: search.Limits{Level: chosen.level}, ServerID: r.Server.ID, MemberID: r.Member.ID}):
		return command.Answer{}, text.Refuse("busy")
	}
	if err := checkRoom(r); err != nil {
		return command.Answer{}, err
	}
	if earlier != nil {
		if err := r.Actor().DoAs(play.ChannelSeat, earlier.Game, game.Stop{}); err != nil {
			return command.Answer{}, err
		}
	}
	v := &vote{period: chosen.period}
	if v.Game, err = r.Actor().StartVoted(chosen.side, chosen.level); err == nil {
		err = v.follow(r.Change)
	}
	if err != nil {
		return command.Answer{}, err
	}
	return command.Answer{Card: v.card(), Anew: true}, v.card().Open(r.Change, r.Channel.ID)
}

// checkRoom refuses to run one more game here.
func checkRoom(r *command.Request) error {
	// Each round's card answers no command, so it needs the right to post.
	if lack := r.Lacks(false); lack != nil {
		return lack
	}
	running, err := store.Value[int](r.Tx, `SELECT COUNT(*) FROM games g JOIN votes ON game_id = g.id JOIN channels c ON c.id = channel_id
		WHERE g.server_id = $1 AND state = 'playing' AND NOT aside AND NOT closed`, r.Server.ID)
	if running >= maxRunning {
		return text.Refuse("vote-too-many", "Count", maxRunning)
	}
	return cmp.Or(err, r.Actor().CheckChannel())
}

func show(_ *command.Request, v *vote) (command.Answer, error) {
	return command.Answer{Card: v.card(), Anew: true}, nil
}

func pressResume(r *command.Request, v *vote) (command.Answer, error) {
	return command.Show(v.card()), v.resume(r)
}

// resume takes up a game that was put aside, and leaves any other as it is.
func (v *vote) resume(r *command.Request) error {
	if !v.aside || v.Ended() {
		return nil
	}
	if err := checkRoom(r); err != nil {
		return err
	}
	v.extensions = 0
	return errors.Join(v.allowTime(r.Change), v.card().Announce(r.Change))
}

// stop is for an admin, or for whoever started a game that nobody else has voted in.
func stop(r *command.Request, v *vote) (command.Answer, error) {
	shared, err := store.Value[bool](r.Tx, "SELECT EXISTS (SELECT 1 FROM vote_ballots WHERE vote_id = $1 AND member_id <> $2)", v.id, v.CreatorID)
	switch {
	case err != nil:
		return command.Answer{}, err
	case v.Ended():
		return command.Answer{}, text.Refuse("vote-is-over")
	case !r.Admin && (shared || v.CreatorID != r.Member.ID):
		return command.Answer{}, text.Refuse("vote-stop-refused")
	}
	return command.Answer{Card: v.card(), Anew: true}, errors.Join(r.Actor().DoAs(play.ChannelSeat, v.Game, game.Stop{}), v.card().Announce(r.Change))
}

func (v *vote) stopButton(style view.Style) chat.Button {
	return view.Styled(stopButton.New(style.Say("vote-button-stop"), v.subject()), chat.Danger)
}
