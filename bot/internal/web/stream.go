package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"xiangqibot/bot/internal/command"
)

// A denial is an HTTP status. The page has the words for each.
type denial int

const (
	errBadRequest denial = http.StatusBadRequest
	errNoEntry    denial = http.StatusUnauthorized
	errNotYours   denial = http.StatusForbidden
	errTooLarge   denial = http.StatusRequestEntityTooLarge
	errTooMany    denial = http.StatusTooManyRequests
	errBusy       denial = http.StatusServiceUnavailable
)

func (d denial) Error() string { return http.StatusText(int(d)) }

// endpoint takes a JSON body, and answers with server-sent events. The ticket is
// in the body, so that no proxy's log of addresses and headers holds it.
func endpoint[T any](s *Server, answer func(context.Context, T, *stream) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var asked T
		out := &stream{w: w, patience: s.Patience}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestBody))
		switch {
		case errors.As(err, new(*http.MaxBytesError)):
			err = errTooLarge
		case err != nil || json.Unmarshal(body, &asked) != nil:
			err = errBadRequest
		default:
			err = answer(r.Context(), asked, out)
		}
		if err != nil && !out.begun {
			status := s.denialOf(r.Context(), err)
			http.Error(w, status.Error(), int(status))
		}
	}
}

func (s *Server) denialOf(ctx context.Context, err error) denial {
	status, denied := errors.AsType[denial](err)
	switch {
	case denied:
		return status
	case errors.Is(err, command.ErrUnknownVisitor):
		return errNoEntry
	case errors.Is(err, command.ErrTooFast):
		return errTooMany
	case ctx.Err() == nil:
		s.Log.Warn("a request from the touch board failed", "error", err)
	}
	return errBusy
}

// A stream is an answer in server-sent events.
type stream struct {
	w        http.ResponseWriter
	patience time.Duration
	begun    bool
}

func (s *stream) send(e event) error {
	if !s.begun {
		s.w.Header().Set("Content-Type", "text/event-stream")
		s.w.Header().Set("Cache-Control", "no-store")
		// Without this, nginx holds events back.
		s.w.Header().Set("X-Accel-Buffering", "no")
		s.begun = true
	}
	control := http.NewResponseController(s.w)
	encoded, err := json.Marshal(e)
	if err = errors.Join(err, control.SetWriteDeadline(time.Now().Add(s.patience))); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(s.w, "data: %s\n\n", encoded); err != nil {
		return err
	}
	return control.Flush()
}
