package alphabeta

// A journal notes the first changes to a large array. The weak levels start
// each move afresh, and clearing the whole array would cost more than their search.
type journal[T any] struct {
	changed [128]*T
	count   int
}

func (j *journal[T]) note(element *T) {
	if j.count < len(j.changed) {
		j.changed[j.count] = element
		j.count++
	}
}

// undo zeroes the elements that have changed, or all if there may be more than were noted.
func (j *journal[T]) undo(all []T) {
	if j.count == len(j.changed) {
		clear(all)
	}
	for _, element := range j.changed[:j.count] {
		*element = *new(T)
	}
	j.count = 0
}
