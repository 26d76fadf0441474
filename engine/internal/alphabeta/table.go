package alphabeta

import (
	"math/bits"
	"sync/atomic"

	"xiangqibot/engine/internal/board"
)

//go:generate go run -C ../nnue/asm . -routines table -pkg alphabeta -out ../../alphabeta/prefetch_amd64.s -stubs ../../alphabeta/prefetch_amd64.go

// bound says on which sides a stored score bounds the true one.
type bound uint8

const (
	noBound bound = iota
	upperBound
	lowerBound
	exact
)

// entry packs what is known of a position into one word, so that threads
// share the table without locks and never read half of a write:
//
//	key:20 age:4 onPV:1 bound:2 depth:7 from:7 to:7 score:16
type entry uint64

const (
	keyShift = 44
	ages     = 16
)

func (e entry) score() int       { return int(int16(e)) }
func (e entry) move() board.Move { return board.Move(e>>16&0x7f | e>>15&0x7f00) }
func (e entry) depth() int       { return int(e >> 30 & 0x7f) }
func (e entry) bound() bound     { return bound(e >> 37 & 3) }
func (e entry) onPV() bool       { return e>>39&1 != 0 }
func (e entry) age() int         { return int(e >> 40 % ages) }

// proves reports whether the stored score shows which side of limit the true
// score lies: at or above it, or below it.
func (e entry) proves(score, limit int) bool {
	if score >= limit {
		return e.bound()&lowerBound != 0
	}
	return e.bound()&upperBound != 0
}

// table is the transposition table.
type table struct {
	buckets [][4]uint64
	age     int
	shared  bool // by several threads, which keep no journal
	journal journal[[4]uint64]
}

func newTable(megabytes int) *table {
	t := &table{buckets: make([][4]uint64, megabytes<<20/32)}
	preferHugePages(t.buckets)
	return t
}

func (t *table) bucket(key uint64) *[4]uint64 {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// probe returns the position's entry, or 0.
func (t *table) probe(key uint64) entry {
	bucket := t.bucket(key)
	for i := range bucket {
		if e := atomic.LoadUint64(&bucket[i]); (e^key<<keyShift)>>keyShift == 0 {
			return entry(e)
		}
	}
	return 0
}

// finding is an entry unpacked.
type finding struct {
	move         board.Move
	score, depth int
	bound        bound
	onPV         bool
}

// store replaces the position's entry unless that is much deeper, or else the
// stalest and shallowest of the bucket.
func (t *table) store(key uint64, f finding) {
	bucket := t.bucket(key)
	victim, least := 0, infinity
	for i := range bucket {
		old := entry(atomic.LoadUint64(&bucket[i]))
		if (uint64(old)^key<<keyShift)>>keyShift == 0 {
			if f.bound != exact && old.age() == t.age && f.depth+3+2*one(f.onPV) < old.depth() {
				return
			}
			if victim = i; f.move == board.NoMove {
				f.move = old.move()
			}
			break
		}
		if worth := old.depth() - 4*((t.age-old.age())&(ages-1)); worth < least {
			victim, least = i, worth
		}
	}
	if byForfeit(f.score) {
		f.bound = noBound
	}
	word := key<<keyShift | uint64(t.age)<<40 | uint64(one(f.onPV))<<39 | uint64(f.bound)<<37 |
		uint64(f.depth)<<30 | uint64(f.move.From())<<23 | uint64(f.move.To())<<16 | uint64(uint16(f.score))
	if t.shared {
		atomic.StoreUint64(&bucket[victim&3], word)
	} else {
		bucket[victim&3] = word // an atomic store waits for every earlier one
		t.journal.note(bucket)
	}
}
