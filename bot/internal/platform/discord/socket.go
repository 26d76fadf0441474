package discord

import (
	"context"
	"errors"
	"net"
	"net/url"
	"sync"
	"time"
)

// maxWrites a minute are plenty for the handshakes and the heartbeats. discordgo
// answers every Invalid Session with another identify, at once and without end.
const maxWrites = 20

var errTooManyWrites = errors.New("the gateway keeps refusing to start a session")

// A socket is the TCP connection under discordgo's WebSocket. It adds a read
// deadline and a limit on writes, and sends only while discordgo is reading.
// discordgo answers a failed read with close code 1000, which would forfeit the
// session; since it reads no more, that frame is never sent.
type socket struct {
	net.Conn
	silence time.Duration
	cut     context.CancelCauseFunc
	writes  *window

	mu      sync.Mutex
	reading bool
	unsent  []byte
}

// dial opens a socket that is closed when ctx ends, and calls cut if it fails.
func (p *Platform) dial(ctx context.Context, cut context.CancelCauseFunc, address string, httpProxy *url.URL) (net.Conn, error) {
	conn, err := p.reach(ctx, address, httpProxy)
	if err != nil {
		return nil, err
	}
	return &socket{Conn: conn, silence: p.timing.silence, cut: cut, writes: newWindow(maxWrites, time.Minute)}, nil
}

func (s *socket) Read(p []byte) (n int, err error) {
	s.send(func() { s.reading = true })
	defer s.send(func() { s.reading = false })
	if err = s.SetReadDeadline(time.Now().Add(s.silence)); err == nil {
		n, err = s.Conn.Read(p)
	}
	if err != nil {
		s.cut(err)
	}
	return n, err
}

// Write never fails, so that only discordgo's reader ends a connection. If its
// heartbeat ended one too, the later of the two could close the next connection.
func (s *socket) Write(p []byte) (int, error) {
	if _, booked := s.writes.book(time.Now(), 0); booked {
		s.send(func() { s.unsent = append(s.unsent, p...) })
	} else {
		s.cut(errTooManyWrites)
	}
	return len(p), nil
}

// send makes a change, and then sends whatever may be sent.
func (s *socket) send(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if change(); s.reading && len(s.unsent) > 0 {
		if _, err := s.Conn.Write(s.unsent); err != nil {
			s.cut(err)
		}
		s.unsent = nil
	}
}
