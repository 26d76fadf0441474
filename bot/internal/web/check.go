package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
)

// ServePageAlone serves the page's files and no boards, until stop is called.
func ServePageAlone(listener net.Listener) (stop func()) {
	server := &http.Server{Handler: guarded(assets()), ReadTimeout: patience}
	go func() { _ = server.Serve(listener) }()
	return func() { _ = server.Close() }
}

// Check asks for the page at an address. A redirect is a fault, since Telegram would then refuse the page's calls.
func Check(ctx context.Context, address string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(address, "/")+"/", nil)
	if err != nil {
		return err
	}
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return errors.New("it answers " + response.Status)
	case response.Header.Get("Content-Security-Policy") != policy:
		return errors.New("it answers with another page, or with another Content-Security-Policy")
	}
	return nil
}
