package web

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/view"
	"xiangqibot/store"
)

// ticketLife is how long a link works. The boards that it leads on to expire with it.
const ticketLife = 24 * time.Hour

// A ticket lets one visitor open one board, and press what the board offers them.
type ticket struct {
	command.Visitor
	Board   view.BoardID `json:"b"`
	Expires int64        `json:"e"`
}

// A doorplate is what a message's button hands to a Mini App. Anyone may have a copy, so it names no visitor.
type doorplate struct {
	Board     view.BoardID `json:"b"`
	ChannelID int64        `json:"c"`
	// MemberID is the one member who saw the message, or 0.
	MemberID int64 `json:"m,omitempty"`
}

// A signer is the installation's key. Each signature covers a purpose, so that none passes for another.
type signer []byte

const (
	forTicket    = "ticket"
	forDoorplate = "doorplate"
	// signatureLength characters hold 120 bits.
	signatureLength = 20
)

var encoding = base64.RawURLEncoding

func loadKey(ctx context.Context, db *store.DB) (key signer, err error) {
	err = db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec("INSERT INTO signing_keys VALUES ('web', $1) ON CONFLICT DO NOTHING", rand.Text()); err != nil {
			return err
		}
		secret, err := store.Value[string](tx, "SELECT secret FROM signing_keys WHERE name = 'web'")
		key = signer(secret)
		return err
	})
	return key, err
}

// sign returns some words after their signature.
func (key signer) sign(purpose, words string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(purpose + "\n" + words))
	return encoding.EncodeToString(mac.Sum(nil))[:signatureLength] + words
}

// check returns the words of what sign has made.
func (key signer) check(purpose, signed string) (words string, genuine bool) {
	if len(signed) < signatureLength {
		return "", false
	}
	words = signed[signatureLength:]
	return words, hmac.Equal([]byte(signed), []byte(key.sign(purpose, words)))
}

// seal signs a value, in only the characters that a Telegram link allows.
func (key signer) seal(purpose string, value any) string {
	encoded, _ := json.Marshal(value) // Numbers and strings cannot fail.
	return key.sign(purpose, encoding.EncodeToString(encoded))
}

func (key signer) open(purpose, sealed string, value any) bool {
	words, genuine := key.check(purpose, sealed)
	encoded, err := encoding.DecodeString(words)
	return genuine && err == nil && json.Unmarshal(encoded, value) == nil
}

// actions is the purpose of what a ticket's page is offered. A page can do only
// that, so a link that has leaked reaches only its board and those that its buttons lead to.
func (t ticket) actions() string { return fmt.Sprint("action ", t.MemberID, t.ChannelID, t.Expires) }

func (s *Server) newTicket(v command.Visitor, board view.BoardID) string {
	return s.key.seal(forTicket, ticket{v, board, s.Now().Add(ticketLife).Unix()})
}

func (s *Server) readTicket(sealed string) (t ticket, err error) {
	if !s.key.open(forTicket, sealed, &t) || s.Now().Unix() >= t.Expires {
		return t, errNoEntry
	}
	return t, nil
}
