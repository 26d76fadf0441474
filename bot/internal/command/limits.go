package command

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/meter"
	"xiangqibot/bot/internal/text"
	"xiangqibot/store"
)

// capacity is the number of tasks under way at which a request is told "busy"
// instead of joining them.
const capacity = 10_000

// Limits say who may use the bot, and how much.
type Limits struct {
	// AllowedServers lists the outside ids of the servers that may use the bot; empty allows all.
	AllowedServers []string
	// BlockedMembers lists the outside ids of those who may not.
	BlockedMembers []string
	// RequestsPerMinute is what one member may keep up. Half as many may come at
	// once. With 0 there is no limit on requests, or on the work that they take.
	RequestsPerMinute int
	// MemberMB and ServerMB are what each may store, or 0 for no limit.
	MemberMB, ServerMB int64
	// ThreadTime replaces [meter.ThreadTime] in tests.
	ThreadTime func() time.Duration
}

// A sender is what the bot remembers of how much one member has been asking.
type sender struct {
	meter.Meter
	// requests is nil where the operator has set no limit.
	requests, warnings *rate.Limiter
}

// tooFast counts a request, and reports whether it is one too many.
func (s *sender) tooFast() bool { return s.requests != nil && !s.requests.AllowN(s.Now(), 1) }

// overworked reports whether the sender's requests have taken more than their share of the machine.
func (s *sender) overworked() bool { return s.requests != nil && s.Wait() > 0 }

type senderKey struct{ platform, id string }

func (h *Handler) senderOf(r chat.Request) *sender {
	key := senderKey{r.Platform, r.From.ID}
	if r.Anonymous {
		// Everyone who writes as a group has the same id.
		key.id = r.Place.Channel
	}
	if known, ok := h.senders.Get(key); ok {
		return known
	}
	s := &sender{warnings: rate.NewLimiter(rate.Every(time.Minute), 1)}
	if perMinute := h.limits.RequestsPerMinute; perMinute > 0 {
		s.requests = rate.NewLimiter(rate.Limit(perMinute)/60, (perMinute+1)/2)
	}
	s.Clocks = meter.Clocks{Now: h.Jobs.Now, Thread: h.limits.ThreadTime}
	if first, raced, _ := h.senders.PeekOrAdd(key, s); raced {
		return first
	}
	return s
}

// admit makes the checks that need no database.
func (x *exchange) admit(action Action) error {
	switch {
	case !x.allowed(x.base.Request):
		return text.Refuse("server-not-allowed")
	case x.blocked(x.base.Request) && !action.Always:
		return x.turnAway(text.Refuse("blocked"))
	case x.Jobs.Tasks.Running() > capacity:
		x.Jobs.Stall(x.base.Platform)
		return text.Refuse("busy")
	case x.sender.tooFast():
		return x.turnAway(text.Refuse("too-fast"))
	}
	return nil
}

// turnAway refuses a sender who may go on asking. Where the refusal would be a
// message that counts against the chat, it is said once a minute.
func (x *exchange) turnAway(refusal error) error {
	r := &x.base
	first := x.sender.warnings.AllowN(x.Jobs.Now(), 1)
	if first && !x.blocked(r.Request) {
		// The apps hide a member's id, so this is how an operator learns whom to block.
		x.Log.Info("a member is over a limit", "platform", r.Platform, "id", r.From.ID)
	}
	if first || r.Pressed() || r.OnPage || !r.Traits.CountsEdits {
		return refusal
	}
	return errSilence
}

func (h *Handler) blocked(r chat.Request) bool {
	return slices.Contains(h.limits.BlockedMembers, r.From.ID)
}

// allowed reports whether the operator lets a place use the bot. A private chat
// is in no server, so it is left to [Request.checkKnown].
func (h *Handler) allowed(r chat.Request) bool {
	if len(h.limits.AllowedServers) == 0 || r.Place.Private() || slices.Contains(h.limits.AllowedServers, r.Place.Server) {
		return true
	}
	// Telegram's apps do not show a group's id, so this is how an operator learns it.
	h.Log.Info("a server is not in limits.allowed_servers", "platform", r.Platform, "id", r.Place.Server)
	return false
}

// checkKnown keeps private chats to members who have been seen in an allowed server.
func (r *Request) checkKnown() error {
	allowed := r.handler.limits.AllowedServers
	if len(allowed) == 0 || !r.Place.Private() {
		return nil
	}
	seenIn, err := store.Values[string](r.Tx,
		"SELECT outside_id FROM server_members JOIN servers ON id = server_id WHERE member_id = $1 AND outside_id IS NOT NULL", r.Member.ID)
	if err == nil && !slices.ContainsFunc(seenIn, func(id string) bool { return slices.Contains(allowed, id) }) {
		return text.Refuse("private-not-allowed")
	}
	return err
}
