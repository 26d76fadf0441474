package searchpool

import (
	"cmp"
	"slices"
	"time"
)

// A queue serves the server that has had the least working time, and within it
// the member who has had the least. Ties go to whoever came first.
type queue struct {
	tickets          []*ticket
	servers, members ledger
}

type ticket struct {
	serverID, memberID int64
	server, member     *account
	// cost is how long the work is expected to take.
	cost   time.Duration
	joined time.Time
	called chan seat
}

// A ledger has an account for each server, or each member, that has waited
// since the queue was last empty.
type ledger struct {
	accounts map[int64]*account
	// floor is where a newcomer starts, so that staying away earns no credit.
	floor time.Duration
}

type account struct {
	used time.Duration
	// waiting is the cost of its tickets in the queue.
	waiting time.Duration
}

func (q *queue) join(r Request) *ticket {
	t := &ticket{serverID: r.ServerID, memberID: r.MemberID, cost: r.cost(), joined: time.Now(), called: make(chan seat, 1)}
	t.server, t.member = q.servers.open(r.ServerID, t.cost), q.members.open(r.MemberID, t.cost)
	q.tickets = append(q.tickets, t)
	return t
}

// next removes and returns the ticket whose turn it is among those that may go, or nil.
func (q *queue) next(mayGo func(*ticket) bool) (first *ticket) {
	for _, t := range q.tickets {
		if mayGo(t) && (first == nil || cmp.Or(cmp.Compare(t.server.used, first.server.used), cmp.Compare(t.member.used, first.member.used)) < 0) {
			first = t
		}
	}
	if first != nil {
		q.servers.charge(first.server, first.cost)
		q.members.charge(first.member, first.cost)
		q.leave(first)
	}
	return first
}

// leave reports whether the ticket was still in the queue.
func (q *queue) leave(t *ticket) bool {
	place := slices.Index(q.tickets, t)
	if place < 0 {
		return false
	}
	q.tickets = slices.Delete(q.tickets, place, place+1)
	t.server.waiting -= t.cost
	t.member.waiting -= t.cost
	if len(q.tickets) == 0 {
		*q = queue{}
	}
	return true
}

// ahead returns the work that would be done before a request: the member's own,
// and others'. The queue is fair, so another member's or server's backlog counts
// only up to the size of the asker's.
func (q *queue) ahead(r Request) (own, others time.Duration) {
	neighbours := map[int64]time.Duration{}
	for _, t := range q.tickets {
		if t.memberID == r.MemberID {
			own += t.cost
		} else if t.serverID == r.ServerID {
			neighbours[t.memberID] += t.cost
		}
	}
	for _, waiting := range neighbours {
		others += min(waiting, own+r.cost())
	}
	serversShare := own + r.cost() + others
	for id, server := range q.servers.accounts {
		if id != r.ServerID {
			others += min(server.waiting, serversShare)
		}
	}
	return own, others
}

// correct charges for the time that a ticket's work really took.
func (t *ticket) correct(took time.Duration) {
	t.server.used += took - t.cost
	t.member.used += took - t.cost
}

func (l *ledger) open(id int64, cost time.Duration) *account {
	if l.accounts == nil {
		l.accounts = map[int64]*account{}
	}
	a := l.accounts[id]
	if a == nil {
		a = &account{}
		l.accounts[id] = a
	}
	if a.waiting == 0 {
		a.used = max(a.used, l.floor)
	}
	a.waiting += cost
	return a
}

func (l *ledger) charge(a *account, cost time.Duration) {
	l.floor = max(l.floor, a.used)
	a.used += cost
}
