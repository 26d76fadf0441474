package bot

import (
	"context"
	"errors"
	"fmt"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/job"
	"xiangqibot/bot/internal/monitor"
	"xiangqibot/bot/internal/uptime"
	"xiangqibot/store"
)

var errUnreadable = errors.New("the database cannot be read")

// checkReadable runs a statement, since a read without one never reaches the database.
func checkReadable(ctx context.Context, db *store.DB) error {
	if db.Read(ctx, func(tx *store.Tx) error { return tx.Exec("SELECT 1") }) != nil {
		return errUnreadable
	}
	return nil
}

// check passes if every platform has a fresh heartbeat. A heartbeat needs both
// a connection and a database that can be written.
func (in *instance) check(ctx context.Context) (problems error) {
	for _, platform := range in.Platforms {
		problems = errors.Join(problems, in.checkPlatform(ctx, platform))
	}
	return problems
}

func (in *instance) checkPlatform(ctx context.Context, platform chat.Platform) error {
	var beat uptime.Heartbeat
	err := in.DB.Read(ctx, func(tx *store.Tx) (err error) {
		beat, err = uptime.Last(tx, platform.Name())
		return err
	})
	switch {
	case err != nil:
		return errUnreadable
	case !platform.Online():
		return fmt.Errorf("%s is not connected", platform.Name())
	case in.Now().Sub(beat.SeenAt) > uptime.Outage:
		return fmt.Errorf("%s has stored no heartbeat lately: it has only just connected, or the database cannot be written", platform.Name())
	}
	return nil
}

func (in *instance) gauges(ctx context.Context) []monitor.Gauge {
	gauges := []monitor.Gauge{
		{Name: "tasks", Help: "Answers, cards and searches under way.", Value: float64(in.Jobs.Tasks.Running())},
		{Name: "searches_waiting", Help: "Searches that have not started.", Value: float64(in.Pool.Waiting())},
		{Name: "statements", Help: "SQL statements run since the start.", Value: float64(in.DB.Statements())},
	}
	if in.workers != nil {
		gauges = append(gauges, monitor.Gauge{Name: "worker_seats", Help: "Searches that workers can run at once.", Value: float64(in.workers.Seats())})
	}
	for _, platform := range in.Platforms {
		online := monitor.Gauge{Name: "online", Help: "1 while the platform is connected.", Platform: platform.Name()}
		if platform.Online() {
			online.Value = 1
		}
		gauges = append(gauges, online)
		// A database that cannot be read shows as a missing value.
		_ = in.DB.Read(ctx, func(tx *store.Tx) error {
			lag := monitor.Gauge{Name: "sweep_lag_seconds", Help: "How long the oldest due job has waited.", Platform: platform.Name()}
			oldest, err := job.Due(tx, platform.Name(), in.Now(), 1)
			if len(oldest) > 0 {
				lag.Value = in.Now().Sub(oldest[0].DueAt).Seconds()
			}
			if err == nil {
				gauges = append(gauges, lag)
			}
			return err
		})
	}
	return gauges
}
