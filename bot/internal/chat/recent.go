package chat

import "sync"

const recentGeneration = 4096

// Recent is a map that keeps at least the 4,096 entries put last and at most
// twice that, so an adapter's notes never grow with its uptime. The zero value
// is ready, and safe for concurrent use.
type Recent[K comparable, V any] struct {
	mu         sync.Mutex
	young, old map[K]V
}

// Get returns the value for a key, if it is still known.
func (r *Recent[K, V]) Get(key K) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.get(key)
}

func (r *Recent[K, V]) get(key K) (V, bool) {
	value, ok := r.young[key]
	if !ok {
		value, ok = r.old[key]
	}
	return value, ok
}

// Put sets the value for a key, and reports whether the key was new.
func (r *Recent[K, V]) Put(key K, value V) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known := r.get(key)
	if r.young == nil || len(r.young) >= recentGeneration {
		r.young, r.old = map[K]V{}, r.young
	}
	r.young[key] = value
	return !known
}

// Take removes a key and returns its value, if it was still known.
func (r *Recent[K, V]) Take(key K) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.get(key)
	delete(r.young, key)
	delete(r.old, key)
	return value, ok
}
