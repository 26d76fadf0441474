package job

import (
	"slices"
	"sync"
)

// Watchers are the open pages of the touch board, by the subject that each
// follows. The zero value is ready, and a nil one has none.
type Watchers struct {
	mu        sync.Mutex
	following map[key][]*Watcher
}

// A Watcher is one member's page on one subject.
type Watcher struct {
	// Changed holds a token once the subject may have changed.
	Changed  chan struct{}
	memberID int64
}

// Add has a watcher told of changes until remove is called.
func (w *Watchers) Add(kind string, subjectID, memberID int64) (added *Watcher, remove func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.following == nil {
		w.following = map[key][]*Watcher{}
	}
	subject, added := key{kind, subjectID}, &Watcher{make(chan struct{}, 1), memberID}
	w.following[subject] = append(w.following[subject], added)
	return added, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.following[subject] = slices.DeleteFunc(w.following[subject], func(other *Watcher) bool { return other == added })
		if len(w.following[subject]) == 0 {
			delete(w.following, subject)
		}
	}
}

// Has reports whether a member has a subject's page open.
func (w *Watchers) Has(kind string, subjectID, memberID int64) bool {
	if w == nil || memberID == 0 {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(w.following[key{kind, subjectID}], func(watcher *Watcher) bool { return watcher.memberID == memberID })
}

// Tell tells a subject's watchers that it may have changed.
func (w *Watchers) Tell(kind string, subjectID int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, watcher := range w.following[key{kind, subjectID}] {
		select {
		case watcher.Changed <- struct{}{}:
		default:
		}
	}
}
