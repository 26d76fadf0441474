package command

import (
	"fmt"
	"strconv"
	"strings"

	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/text"
)

const (
	hoursInDay = 24
	// beijing is the offset from UTC of most who read Chinese.
	beijing = 8
)

func clockTime(hour int) string { return fmt.Sprintf("%02d:00", hour%hoursInDay) }

// dailySetting's values are hours in UTC. The puzzle goes to the channel where it was set.
func dailySetting() setting {
	s := setting{
		name: "daily-puzzle", panel: serverPanel, values: []string{off},
		get: func(c *call) (string, error) {
			daily, err := coach.DailyOf(c.Tx, c.Server.ID)
			if daily.Hour == coach.NoDailyPuzzle {
				return off, err
			}
			return clockTime(daily.Hour), err
		},
		set: func(c *call, value string) error {
			daily, err := coach.DailyOf(c.Tx, c.Server.ID)
			if err != nil {
				return err
			}
			daily.ChannelID, daily.Hour = c.Channel.ID, hourOf(value)
			return coach.SaveDaily(c.Tx, c.Platform, daily, c.Desk.Now)
		},
		shape: func(typed string) string {
			if hour, err := strconv.Atoi(strings.TrimSuffix(typed, ":00")); err == nil && hour >= 0 && hour < hoursInDay {
				return clockTime(hour)
			}
			return typed
		},
		describe: func(value string) text.Phrase {
			if value == off {
				return text.New("value-off")
			}
			return text.New("value-hour", "UTC", value, "Beijing", clockTime(hourOf(value)+beijing))
		},
	}
	for hour := range hoursInDay {
		s.values = append(s.values, clockTime(hour))
	}
	return s
}

func hourOf(value string) int {
	for hour := range hoursInDay {
		if clockTime(hour) == value {
			return hour
		}
	}
	return coach.NoDailyPuzzle
}
