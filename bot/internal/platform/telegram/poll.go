package telegram

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/go-telegram/bot"
	lru "github.com/hashicorp/golang-lru/v2"

	"xiangqibot/bot/internal/chat"
)

// allowedUpdates goes with every poll, or another program's choice would persist.
var allowedUpdates = []string{"message", "callback_query", "my_chat_member"}

// A poller fetches updates, and confirms each only once it has been handled.
type poller struct {
	*Platform
	handler chat.Handler
	reader  *reader

	// offset confirms every update below it. It is dropped once Telegram has
	// seen it, because ids can start again lower.
	offset int64
	// handled spares the handler an update that comes twice in one run.
	handled *lru.Cache[string, struct{}]
}

func (p *poller) run(ctx context.Context) error {
	defer p.online.Store(false)
	defer p.confirm(ctx)
	for ctx.Err() == nil {
		if err := p.timing.retry.Retry(ctx, func() error { return p.listen(ctx) }); ctx.Err() == nil && err != nil {
			return err
		}
	}
	return nil
}

// listen polls until that fails. It returns nil if the connection had worked
// until then: most breaks are a single cut, so the next attempt is made at once.
func (p *poller) listen(ctx context.Context) (err error) {
	worked := false
	for err == nil && ctx.Err() == nil {
		// After a break, a poll that returns at once shows that Telegram can be reached.
		var hold time.Duration
		if p.online.Load() {
			hold = p.timing.poll
		}
		began := time.Now()
		var batch []json.RawMessage
		batch, err = p.fetch(ctx, hold)
		p.online.Store(err == nil)
		// Some networks cut every idle connection, which is no reason to back off.
		lasted := time.Since(began) > p.timing.retry.Step
		if err == nil {
			p.lag.fetched(len(batch), time.Now())
			err = p.handleBatch(ctx, batch)
			p.lag.handled(time.Now())
		}
		worked = worked || hold > 0 && (err == nil || lasted)
	}
	switch {
	case ctx.Err() != nil, errors.Is(err, errBadToken):
		return err
	case errors.Is(err, errWebhook), errors.Is(err, errSecondPoller):
		p.log.Error(err.Error())
		chat.Pause(ctx, p.timing.conflict)
		return err
	}
	p.log.Warn("cannot take updates", "error", err)
	if worked && !errors.As(err, new(*chat.SlowDownError)) {
		return nil
	}
	return err
}

// confirm tells Telegram of the last updates handled, so that a restart does
// not answer them again.
func (p *poller) confirm(ctx context.Context) {
	if p.offset == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if _, err := p.fetch(ctx, 0); err != nil {
		p.log.Debug("the last updates will come again", "error", err)
	}
}

func (p *poller) fetch(ctx context.Context, hold time.Duration) ([]json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, hold+p.timing.stall)
	defer cancel()
	var batch []json.RawMessage
	err := p.call(ctx, "getUpdates", map[string]any{"offset": p.offset, "timeout": int(hold.Seconds()), "allowed_updates": allowedUpdates}, &batch)
	if err == nil {
		p.offset = 0
	}
	return batch, p.explain(err)
}

// call makes a Bot API call whose answer the library would read only in part. It returns the library's errors.
func (p *Platform) call(ctx context.Context, method string, params, result any) error {
	query, err := json.Marshal(params)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.apiURL+"/bot"+p.api.Token()+"/"+method, bytes.NewReader(query))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := p.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct {
		OK          bool
		Result      json.RawMessage
		Description string
		Parameters  struct {
			RetryAfter int `json:"retry_after"`
		}
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return fmt.Errorf("status %d, unreadable: %w", response.StatusCode, err)
	}
	switch {
	case answer.OK:
		return json.Unmarshal(answer.Result, result)
	case response.StatusCode == http.StatusUnauthorized:
		return bot.ErrorUnauthorized
	case response.StatusCode == http.StatusNotFound:
		return bot.ErrorNotFound
	case response.StatusCode == http.StatusConflict:
		return fmt.Errorf("%w, %s", bot.ErrorConflict, answer.Description)
	case response.StatusCode == http.StatusTooManyRequests:
		return &bot.TooManyRequestsError{RetryAfter: answer.Parameters.RetryAfter}
	}
	return fmt.Errorf("status %d: %s", response.StatusCode, answer.Description)
}

// handleBatch handles a batch, and moves the offset up to the first update that is not handled.
func (p *poller) handleBatch(ctx context.Context, batch []json.RawMessage) error {
	updates := make([]*update, len(batch))
	for i, raw := range batch {
		updates[i] = p.decode(raw)
	}
	// A migration concerns two chats, so nothing runs beside it.
	var err error
	for rest := updates; len(rest) > 0 && err == nil; {
		n := 1
		for !rest[0].migrates() && n < len(rest) && !rest[n].migrates() {
			n++
		}
		err, rest = p.handleByChat(ctx, rest[:n]), rest[n:]
	}
	for _, u := range updates {
		p.offset = max(p.offset, u.ID+1)
	}
	for _, u := range updates {
		if !u.done {
			p.offset = min(p.offset, u.ID)
		}
	}
	return err
}

// handleByChat handles chats side by side, and each chat's updates in order.
func (p *poller) handleByChat(ctx context.Context, updates []*update) error {
	queues := map[int64][]*update{}
	for _, u := range updates {
		queues[u.chatID()] = append(queues[u.chatID()], u)
	}
	var chats sync.WaitGroup
	failures := make(chan error, len(queues))
	for _, queue := range queues {
		chats.Go(func() {
			ctx := rememberingAdmins(ctx)
			for _, u := range queue {
				if err := p.handleOnce(ctx, u); err != nil {
					failures <- err
					return
				}
			}
		})
	}
	chats.Wait()
	close(failures)
	return <-failures
}

func (p *poller) handleOnce(ctx context.Context, u *update) error {
	if !p.handled.Contains(u.event()) {
		if err := p.handle(ctx, u); err != nil {
			return err
		}
		p.handled.Add(u.event(), struct{}{})
	}
	u.done = true
	return nil
}
