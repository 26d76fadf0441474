package tournament

import (
	"cmp"
	"maps"
	"regexp"
	"strings"
	"time"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/feature/tournament/event"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

const (
	// mostUnfinished and mostInADay are for each server.
	mostUnfinished = 20
	mostInADay     = 50
	mostDays       = 365
)

var (
	formatOption = command.Option{Option: chat.Option{Name: "format"}, Choices: []command.Choice{
		{Name: string(event.RoundRobin), Aliases: "rr league 循环 循環 循环赛 循環賽 单循环 單循環 单循环赛 單循環賽"},
		{Name: string(event.Swiss), Aliases: "瑞士制 瑞士 积分赛 積分賽 积分编排 積分編排 积分编排制 積分編排制 thụy-sĩ thụy-sỹ"},
		{Name: string(event.DoubleRoundRobin), Aliases: "double 双循环 雙循環 双循环赛 雙循環賽"},
	}}
	roundsOption = command.Option{
		Option: chat.Option{Name: "rounds", Type: chat.NumberOption, Min: 1, Max: event.MostRounds},
		Shape:  shape(`^(\d{1,3})(?:rounds?|vong|[轮輪])?$`),
	}
	daysOption      = command.Option{Option: chat.Option{Name: "days", Type: chat.NumberOption, Min: 1, Max: mostDays}, Shape: shape(`^(\d{1,3})$`)}
	nameOption      = command.Option{Option: chat.Option{Name: "name"}, Rest: true}
	organiserOption = command.Option{Option: chat.Option{Name: "organiser", Type: chat.MemberOption}}

	options = []command.Option{formatOption, command.TimeOption, roundsOption, command.RatedOption, daysOption, organiserOption, nameOption}
)

func shape(pattern string) func(string) (string, bool) {
	compiled := regexp.MustCompile(pattern)
	return func(word string) (string, bool) {
		if groups := compiled.FindStringSubmatch(word); groups != nil {
			return groups[1], true
		}
		return "", false
	}
}

func run(r *command.Request) (command.Answer, error) {
	if r.Place.Private() {
		return command.Answer{}, text.Refuse("tournament-needs-a-group")
	}
	args, err := arguments(r)
	if err != nil {
		return command.Answer{}, err
	}
	name, named := args[nameOption.Name]
	switch {
	case args[formatOption.Name] != "":
		return command.Write(func(r *command.Request) (command.Answer, error) { return openEvent(r, args) }), nil
	case named && len(args) == 1:
		return search(r, name)
	case len(args) > 0:
		return command.Answer{}, text.Refuse("tournament-needs-a-format")
	case r.Mentioned != nil && r.Admin && !r.Mentioned.Bot:
		return command.Write(askToHandOver), nil
	}
	id, err := latest(r, false)
	return command.Show(cardOf(id)), err
}

var (
	// spelledOut finds the terms that people type as two words.
	spelledOut = regexp.MustCompile(`(?i)\b\d+ (?:rounds?|vòng|vo\x{300}ng|vong)\b|\d+ ?[+＋] ?\d+`)
	bareNumber = regexp.MustCompile(`^\d+$`)
)

// arguments reads typed terms after the name as well as before it. A bare number there is part of the name.
func arguments(r *command.Request) (command.Args, error) {
	if strings.TrimSpace(r.Text) == "" {
		return r.Args, nil
	}
	reader := command.Command{Options: options}
	args, err := reader.Read(nil, spelledOut.ReplaceAllStringFunc(r.Text, func(term string) string { return strings.ReplaceAll(term, " ", "") }))
	words := strings.Fields(args[nameOption.Name])
	delete(args, nameOption.Name)
	for end := 1; end <= len(words) && err == nil; end++ {
		if end < len(words) && bareNumber.MatchString(words[end]) {
			continue
		}
		var after command.Args
		if after, err = reader.Read(nil, strings.Join(words[end:], " ")); err != nil || after[nameOption.Name] != "" || overlap(args, after) {
			continue
		}
		maps.Copy(args, after)
		args[nameOption.Name] = strings.Trim(strings.Join(words[:end], " "), `"“”`)
		break
	}
	return args, err
}

func overlap(a, b command.Args) bool {
	for name := range b {
		if _, both := a[name]; both {
			return true
		}
	}
	return false
}

// latest returns the channel's newest tournament, or else the server's.
func latest(r *command.Request, unfinishedOnly bool) (int64, error) {
	id, err := store.Value[int64](r.Tx, `SELECT t.id FROM tournaments t JOIN cards c ON c.kind = $1 AND c.subject_id = t.id
		WHERE t.server_id = $2 AND (t.state IN ('open', 'running') OR NOT $4) ORDER BY c.channel_id = $3 DESC, t.id DESC LIMIT 1`,
		tableCard, r.Server.ID, r.Channel.ID, unfinishedOnly)
	if id == 0 && store.UnlessMissing(err) == nil {
		return 0, text.Refuse("tournament-none")
	}
	return id, err
}

func openEvent(r *command.Request, args command.Args) (command.Answer, error) {
	if !r.Admin {
		return command.Answer{}, text.Refuse("admins-only")
	}
	if lack := r.Lacks(false); lack != nil {
		return command.Answer{}, lack
	}
	if err := r.Actor().CheckChannel(); err != nil {
		return command.Answer{}, err
	}
	t, err := terms(args)
	if err != nil {
		return command.Answer{}, err
	}
	organiser, err := organiserOf(r)
	if err != nil {
		return command.Answer{}, err
	}
	var all, unfinished, recent int
	err = r.Tx.Row([]any{&all, &unfinished, &recent},
		`SELECT COUNT(*), COUNT(*) FILTER (WHERE state IN ('open', 'running')), COUNT(*) FILTER (WHERE created_at > $2)
		FROM tournaments WHERE server_id = $1`, r.Server.ID, r.Now.Add(-text.Day))
	if err != nil {
		return command.Answer{}, err
	}
	if unfinished >= mostUnfinished {
		return command.Answer{}, text.Refuse("tournament-too-many", "Count", mostUnfinished)
	}
	if recent >= mostInADay {
		return command.Answer{}, text.Refuse("tournament-too-many-today", "Count", mostInADay)
	}
	t.serverID, t.organiserID, t.createdAt = r.Server.ID, organiser.ID, r.Now
	t.name = cmp.Or(t.name, view.ServerStyle(r.Server).Say("tournament-usual-name", "Number", all+1))
	if err := t.insert(r.Tx); err != nil {
		return command.Answer{}, err
	}
	return command.Show(t.card()), t.card().Open(r.Change, r.Channel.ID)
}

// terms returns the tournament that some arguments describe.
func terms(args command.Args) (t *tournament, err error) {
	t = &tournament{state: open, name: text.Quotable(args[nameOption.Name]), rated: args[command.RatedOption.Name] == "true"}
	if t.time, err = play.CheckedTime(args.TimeControl()); err != nil {
		return nil, err
	}
	t.Format, t.Rounds = event.Format(args[formatOption.Name]), int(args.Number(roundsOption.Name))
	switch {
	case args[roundsOption.Name] == "", t.Format == event.RoundRobin && t.Rounds == 1:
	case t.Format != event.Swiss && t.Rounds == 2:
		t.Format = event.DoubleRoundRobin
	case t.Format != event.Swiss:
		return nil, text.Refuse("tournament-cycles-out-of-range")
	case t.Rounds < 1 || t.Rounds > event.MostRounds:
		return nil, text.Refuse("tournament-rounds-out-of-range", "Most", event.MostRounds)
	}
	t.roundLength = usualRoundLength(t.time)
	if days := args.Number(daysOption.Name); args[daysOption.Name] != "" {
		if days < 1 || days > mostDays {
			return nil, text.Refuse("tournament-days-out-of-range", "Most", mostDays)
		}
		t.roundLength = time.Duration(days) * text.Day
	}
	return t, nil
}
