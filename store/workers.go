package store

// A Worker is a process that offers to search for others.
type Worker struct {
	Name string
	// Seats is how many searches it runs at once.
	Seats int
	// Pulse changes while the worker lives. It is no time, since machines' clocks differ.
	Pulse int64
}

const workerColumns = "name, seats, pulse"

func (w *Worker) fields() []any { return []any{&w.Name, &w.Seats, &w.Pulse} }

// Workers returns every worker that has not been removed.
func (tx *Tx) Workers() ([]Worker, error) {
	return all[Worker](tx, "SELECT "+workerColumns+" FROM workers")
}

func (w *Worker) save(tx *Tx) error { return tx.upsert("workers", workerColumns, 1, w.fields()) }

// RemoveWorker removes a worker, if it exists.
func (tx *Tx) RemoveWorker(name string) error {
	return tx.exec("DELETE FROM workers WHERE name = $1", name)
}
