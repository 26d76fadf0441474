package chat

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
)

// Scrub returns err in one short line without the secrets. The result answers
// [errors.Is] as err does, but cannot be unwrapped to the original words.
func Scrub(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return &scrubbed{Clip(strings.Join(strings.Fields(text), " "), 500), err}
}

type scrubbed struct {
	text  string
	cause error
}

func (e *scrubbed) Error() string        { return e.text }
func (e *scrubbed) Is(target error) bool { return errors.Is(e.cause, target) }

// Recover, when deferred, logs a panic and lets the other events go on.
func Recover(log *slog.Logger, secrets ...string) {
	if value := recover(); value != nil {
		log.Error("an event was dropped after a panic",
			"panic", Scrub(fmt.Errorf("%v", value), secrets...), "stack", string(debug.Stack()))
	}
}
