package job

import (
	"time"

	"xiangqibot/store"
)

// A Job is a reminder to look at something, such as a game's card or clock.
// It carries no instructions, so running one twice does no harm. A subject has
// at most one job of each kind.
type Job struct {
	Kind      string
	SubjectID int64
	// Platform keeps the job to a process that is connected there.
	Platform string
	DueAt    time.Time
}

const jobColumns = "kind, subject_id, platform, due_at"

func (j *Job) fields() []any { return []any{&j.Kind, &j.SubjectID, &j.Platform, &j.DueAt} }

// Schedule stores j, in place of the subject's earlier job of that kind.
func Schedule(tx *store.Tx, j Job) error { return tx.Upsert("jobs", jobColumns, 2, j.fields()) }

// Unschedule removes a job, if it exists.
func Unschedule(tx *store.Tx, kind string, subjectID int64) error {
	return tx.Exec("DELETE FROM jobs WHERE kind = $1 AND subject_id = $2", kind, subjectID)
}

// Owed reports whether a job is stored. A run that outlasts its [Lease] is followed by another, even if it ended the job.
func Owed(tx *store.Tx, kind string, subjectID int64) (bool, error) {
	return store.Value[bool](tx, "SELECT EXISTS (SELECT 1 FROM jobs WHERE kind = $1 AND subject_id = $2)", kind, subjectID)
}

// Due returns up to limit of a platform's jobs that are due, longest overdue first.
func Due(tx *store.Tx, platform string, now time.Time, limit int) ([]Job, error) {
	return store.Rows(tx, (*Job).fields, "SELECT "+jobColumns+" FROM jobs WHERE platform = $1 AND due_at <= $2 ORDER BY due_at LIMIT $3",
		platform, &now, limit)
}
