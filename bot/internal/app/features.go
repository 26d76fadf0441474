package app

import (
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/feature/help"
	"xiangqibot/bot/internal/feature/learn"
	"xiangqibot/bot/internal/feature/library"
	"xiangqibot/bot/internal/feature/playing"
	"xiangqibot/bot/internal/feature/problem"
	"xiangqibot/bot/internal/feature/puzzle"
	"xiangqibot/bot/internal/feature/records"
	"xiangqibot/bot/internal/feature/review"
	"xiangqibot/bot/internal/feature/settings"
	"xiangqibot/bot/internal/feature/setup"
	"xiangqibot/bot/internal/feature/standings"
	"xiangqibot/bot/internal/feature/study"
	"xiangqibot/bot/internal/feature/tournament"
	"xiangqibot/bot/internal/feature/vote"
)

// Features lists all that the bot does, in the order of its menu. Tests may add more.
func Features(services *command.Services, more ...func(*command.Services) command.Feature) []command.Feature {
	exercises := exercise.NewSet()
	all := []command.Feature{
		playing.New(services),
		setup.New(services),
		learn.New(exercises),
		records.New(services),
		review.New(services, exercises),
		study.New(),
		library.New(services, exercises),
		puzzle.New(services, exercises),
		problem.New(services, exercises),
		exercises.Feature(),
		tournament.New(services),
		vote.New(services),
		standings.New(services),
	}
	for _, feature := range more {
		all = append(all, feature(services))
	}
	all = append(all, settings.New(services, all))
	return append(all, help.New(all))
}
