// Package page calls the touch board's endpoints as its page does, for tests that need no browser.
package page

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// A Page is a ticket, and where it is good.
type Page struct {
	Client  *http.Client
	Address string
	Ticket  string
}

// An Event is one of the bot's. It has only the fields that tests read.
type Event struct {
	Ticket       string
	Board        *Board
	Note, Closed *Note
	Again, Done  bool
}

// A Note is an answer that is no board.
type Note struct {
	Text    string
	Actions []Action
}

// An Action is a button, or a legal move.
type Action struct{ Label, Move, Press string }

// A Board is what the page would draw.
type Board struct {
	Note
	Ticket, Title, Placing, Typing, Editing string
	Moves                                   []Action
	Arrows                                  []struct{ Move string }
	Queue                                   []string
	Course                                  struct {
		Ply     int
		Ticking bool
		Stops   []struct{ Move, Words string }
		Players map[string]struct{ Clock int64 }
	}
}

// Offered returns the press of a legal move in ICCS, or of the first button whose label contains a text. It is empty if there is none.
func (b *Board) Offered(name string) string {
	all := slices.Concat(b.Moves, b.Actions)
	if i := slices.IndexFunc(all, func(a Action) bool { return a.Move == name || strings.Contains(a.Label, name) }); i >= 0 {
		return all[i].Press
	}
	return ""
}

// A Status is an answer other than 200.
type Status int

func (s Status) Error() string { return fmt.Sprint("status ", int(s)) }

// Call hands on each event of a call, until the call or ctx ends.
func (p Page) Call(ctx context.Context, name string, body any, each func(Event)) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.Address+"/api/"+name, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	response, err := p.Client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return Status(response.StatusCode)
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<22)
	for lines.Scan() {
		var e Event
		if data, found := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); !found {
			continue
		} else if err := json.Unmarshal(data, &e); err != nil {
			return err
		}
		each(e)
	}
	return lines.Err()
}

// Follow follows the ticket's board for one call.
func (p Page) Follow(ctx context.Context, each func(Event)) error {
	return p.Call(ctx, "follow", map[string]string{"ticket": p.Ticket}, each)
}

// Press returns the last answer to a press.
func (p Page) Press(ctx context.Context, action, text string) (answer Event, err error) {
	err = p.Call(ctx, "press", map[string]string{"ticket": p.Ticket, "action": action, "text": text}, func(e Event) {
		if e.Board != nil || e.Note != nil {
			answer = e
		}
	})
	return answer, err
}

// Look returns the first event of a call that follows the board.
func (p Page) Look(ctx context.Context) (first Event, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err = p.Follow(ctx, func(e Event) {
		if ctx.Err() == nil {
			first = e
			stop()
		}
	})
	if first != (Event{}) {
		err = nil
	}
	return first, err
}
