package discord

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
)

// The gateway must work through every proxy that REST calls do. gorilla/websocket
// knows SOCKS by only one of its two names, cannot speak TLS to a proxy, and panics
// on a refusal that has no reason phrase. So gorilla handles only SOCKS proxies,
// and this file makes the tunnel through the others.

// asSOCKS returns a SOCKS proxy as gorilla/websocket knows it, and nil for any
// other. Under either name, the proxy is left to look up the gateway's host.
func asSOCKS(proxy *url.URL) *url.URL {
	if proxy == nil || proxy.Scheme != "socks5" && proxy.Scheme != "socks5h" {
		return nil
	}
	return &url.URL{Scheme: "socks5", User: proxy.User, Host: hostPort(proxy, "1080")}
}

func hostPort(u *url.URL, usualPort string) string {
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), usualPort))
}

// reach connects to an address, through an HTTP proxy unless that is nil. The
// connection is closed when ctx ends.
func (p *Platform) reach(ctx context.Context, address string, proxy *url.URL) (conn net.Conn, err error) {
	switch {
	case proxy == nil:
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", address)
	case proxy.Scheme == "https":
		conn, err = (&tls.Dialer{Config: p.proxyTLS}).DialContext(ctx, "tcp", hostPort(proxy, "443"))
	default:
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", hostPort(proxy, "80"))
	}
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	if proxy != nil {
		err = tunnel(conn, address, proxy.User)
	}
	return conn, err
}

// tunnel asks an HTTP proxy to join a connection to an address.
func tunnel(conn net.Conn, address string, user *url.Userinfo) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The gateway speaks only once it is spoken to, so the buffer takes none of its bytes.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // The body is the tunnel.
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the proxy refuses the gateway with status %d: check discord.proxy or HTTPS_PROXY", response.StatusCode)
	}
	return err
}
