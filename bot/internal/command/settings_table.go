package command

import (
	"cmp"
	"strconv"
	"strings"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/play"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/engine/search"
)

// A setting's title is the phrase setting-NAME, and its explanation about-NAME.
// Its name and values are typed and carried by buttons, so they never change.
type setting struct {
	name   string
	panel  string
	values []string
	get    func(*call) (string, error)
	// set changes the call's member or server, which is then stored.
	set func(*call, string) error
	// only is nil for a setting that is offered everywhere.
	only func(*call) bool
	// describe is nil where a value's label is the phrase value-VALUE.
	describe func(value string) text.Phrase
}

const (
	// auto is the value of a setting that has not been chosen.
	auto = "auto"
	on   = "on"
	off  = "off"
)

func settingsTable() []setting {
	languages := []string{auto}
	for _, language := range text.Languages {
		languages = append(languages, string(language))
	}
	pieces := []string{auto, view.CharacterPieces, view.LetterPieces}
	inServer := func(c *call) bool { return !c.Place.Private() }
	return []setting{
		wordSetting("language", memberPanel, languages, func(c *call) *string { return &c.Member.Language }),
		wordSetting("pieces", memberPanel, pieces, func(c *call) *string { return &c.Member.Pieces }),
		wordSetting("notation", memberPanel, []string{auto, view.WXFNotation, view.ICCSNotation},
			func(c *call) *string { return &c.Member.Notation }),
		switchSetting("pings", memberPanel, off, func(c *call) *bool { return &c.Member.Muted }),
		switchSetting("confirm", memberPanel, on, func(c *call) *bool { return &c.Member.ConfirmMoves }),

		levelSetting(),
		levelsSetting().where(inServer),
		wordSetting("server-language", serverPanel, languages, func(c *call) *string { return &c.Server.Language }).where(inServer),
		wordSetting("server-pieces", serverPanel, pieces, func(c *call) *string { return &c.Server.Pieces }).where(inServer),
		channelsSetting().where(inServer),
		dailySetting(),
		switchSetting("threads", serverPanel, on, func(c *call) *bool { return &c.Server.Threads }).where(func(c *call) bool {
			_, able := c.Outbox.Platforms[c.Platform].(chat.Threader)
			return able && inServer(c)
		}),
	}
}

func (s setting) where(only func(*call) bool) setting {
	s.only = only
	return s
}

func (s setting) offered(c *call) bool { return s.only == nil || s.only(c) }

func (s setting) label(value string) text.Phrase {
	if s.describe != nil {
		return s.describe(value)
	}
	return text.New("value-" + value)
}

func wordSetting(name, panel string, values []string, field func(*call) *string) setting {
	return setting{
		name: name, panel: panel, values: values,
		get: func(c *call) (string, error) { return cmp.Or(*field(c), auto), nil },
		set: func(c *call, value string) error {
			*field(c) = strings.TrimPrefix(value, auto)
			return nil
		},
	}
}

// switchSetting is on or off; whenSet says which of them the field's true means.
func switchSetting(name, panel, whenSet string, field func(*call) *bool) setting {
	return setting{
		name: name, panel: panel, values: []string{on, off},
		get: func(c *call) (string, error) {
			if *field(c) == (whenSet == on) {
				return on, nil
			}
			return off, nil
		},
		set: func(c *call, value string) error {
			*field(c) = value == whenSet
			return nil
		},
	}
}

func levelSetting() setting {
	s := setting{
		name: "level", panel: serverPanel,
		get: func(c *call) (string, error) { return strconv.Itoa(play.LevelOf(c.Server)), nil },
		set: func(c *call, value string) (err error) {
			c.Server.Level, err = checkedLevel(value)
			return err
		},
		describe: func(value string) text.Phrase {
			level, _ := strconv.Atoi(value)
			return view.LevelName(level)
		},
	}
	for level := search.MinLevel; level <= search.MaxLevel; level++ {
		s.values = append(s.values, strconv.Itoa(level))
	}
	return s
}

func levelsSetting() setting {
	ranges := []string{auto, "1-3", "1-5", "1-7", "4-10", play.NoOtherLevels}
	s := wordSetting("levels", serverPanel, ranges, func(c *call) *string { return &c.Server.Levels })
	s.describe = func(value string) text.Phrase {
		switch value {
		case auto:
			return text.New("value-all-levels")
		case play.NoOtherLevels:
			return text.New("value-none")
		}
		return text.New("value-level-range", "Range", strings.Replace(value, "-", "–", 1))
	}
	return s
}

// channelsSetting is changed from within each channel, so that it needs no
// channel picker, which Telegram lacks.
func channelsSetting() setting {
	const everywhere, here, notHere = "everywhere", "here", "not-here"
	return setting{
		name: "channels", panel: serverPanel, values: []string{everywhere, here, notHere},
		get: func(c *call) (string, error) {
			chosen, err := c.Tx.GameChannels(c.Server.ID)
			switch {
			case len(chosen) == 0:
				return everywhere, err
			case c.Channel.ForGames:
				return here, err
			}
			return notHere, err
		},
		set: func(c *call, value string) error {
			chosen, err := c.Tx.GameChannels(c.Server.ID)
			if err != nil {
				return err
			}
			if value == notHere && (len(chosen) == 0 || len(chosen) == 1 && c.Channel.ForGames) {
				return text.Refuse("choose-a-channel-first")
			}
			for i := 0; value == everywhere && i < len(chosen); i++ {
				chosen[i].ForGames = false
				if err := c.Tx.Save(&chosen[i]); err != nil {
					return err
				}
			}
			c.Channel.ForGames = value == here
			return c.Tx.Save(&c.Channel)
		},
	}
}
