//go:build !browser

package web_test

import "testing"

func TestInABrowser(t *testing.T) {
	t.Skip("the page itself is tested in Chromium, by go test -tags browser ./bot/...")
}
