package command

import (
	"cmp"
	"slices"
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
	// shape, if any, rewrites what is typed as the value that it stands for.
	shape func(typed string) string
}

const (
	// auto is the value of a setting that has not been chosen.
	auto = "auto"
	on   = "on"
	off  = "off"
)

func settingsTable() []setting {
	pieces := []string{auto, view.CharacterPieces, view.LetterPieces}
	inServer := func(c *call) bool { return !c.Place.Private() }
	return []setting{
		languageSetting("language", memberPanel, func(c *call) *string { return &c.Member.Language }),
		wordSetting("pieces", memberPanel, pieces, func(c *call) *string { return &c.Member.Pieces }),
		wordSetting("notation", memberPanel, []string{auto, view.WXFNotation, view.ICCSNotation},
			func(c *call) *string { return &c.Member.Notation }),
		switchSetting("pings", memberPanel, off, func(c *call) *bool { return &c.Member.Muted }),
		switchSetting("confirm", memberPanel, on, func(c *call) *bool { return &c.Member.ConfirmMoves }),

		levelSetting(),
		levelsSetting().where(inServer),
		languageSetting("server-language", serverPanel, func(c *call) *string { return &c.Server.Language }).where(inServer),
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

// meaning returns the value that was typed, by its name or by its label in any language.
func (s setting) meaning(typed string) (value string, known bool) {
	if typed = squeezed(typed); s.shape != nil {
		typed = s.shape(typed)
	}
	for _, value := range s.values {
		if strings.EqualFold(value, typed) || slices.Contains(spellings(s.label(value)), typed) {
			return value, true
		}
	}
	return "", false
}

// spellings returns a phrase as it would be typed in each language.
func spellings(phrase text.Phrase) []string {
	typed := make([]string, len(text.Languages))
	for i, language := range text.Languages {
		typed[i] = squeezed(phrase.Say(text.Printer{Language: language}))
	}
	return typed
}

func languageSetting(name, panel string, field func(*call) *string) setting {
	s := wordSetting(name, panel, []string{auto}, field)
	for _, language := range text.Languages {
		s.values = append(s.values, string(language))
	}
	s.shape = func(typed string) string {
		for language, aliases := range map[chat.Language]string{
			chat.Simplified:  "zh zh-cn zh-sg chinese simplified 中文 简体 簡體 簡體中文 简中",
			chat.Traditional: "zh-tw zh-hk traditional 繁体 繁體 繁体中文 正體 正體中文 繁中",
			chat.English:     "en-us en-gb 英文 英语 英語",
		} {
			if slices.Contains(strings.Fields(aliases), typed) {
				return string(language)
			}
		}
		return typed
	}
	return s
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
		shape: func(typed string) string {
			level, _ := levelShape(typed)
			return cmp.Or(level, typed)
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
