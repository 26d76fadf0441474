//go:build browser

// Package browser is a phone for tests: headless Chromium at 360 by 640, with a finger.
// It takes long to compile, so it is built only with the tag browser.
package browser

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder to save the browser's screenshots in")

var patience = flag.Duration("patience", time.Minute, "how long to wait for what the browser should show")

// running keeps a small machine to two browsers at a time.
var running = make(chan struct{}, 2)

// A Browser is one run of Chromium.
type Browser struct {
	t   *testing.T
	ctx context.Context
}

// Start starts the Chromium that is on PATH. It can reach nothing but this machine.
func Start(t *testing.T) Browser {
	running <- struct{}{}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		quit()
		stop()
		<-running
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("cannot start Chromium; install it, or leave out the tag browser: %v", err)
	}
	return Browser{t, ctx}
}

// A Phone is a window that shares nothing with any other. An exception in it, or a breach of its policy, fails the test.
type Phone Browser

// Phone opens one. Any scripts run before each of its pages does.
func (b Browser) Phone(scripts ...string) Phone {
	ctx, closeWindow := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	p, ended := Phone{b.t, ctx}, make(chan struct{})
	p.Resize(360, 640)
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	for _, script := range scripts {
		call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	}
	messages := chromedp.Console(ctx)
	go func() {
		defer close(ended)
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Source == "security") {
				b.t.Errorf("in the page: %v", m)
			}
		}
	}()
	b.t.Cleanup(func() {
		closeWindow()
		<-ended
	})
	return p
}

func (p Phone) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func call[P, R any](p Phone, command cdp.Command[P, R], params P) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	p.must(err)
}

// Resize gives it another screen.
func (p Phone) Resize(width, height int64) {
	p.must(chromedp.Do(p.ctx, chromedp.EmulateViewport(width, height, chromedp.EmulateTouch, chromedp.EmulateMobile, chromedp.EmulateScale(2))))
}

// Wear sets the system's theme, light or dark.
func (p Phone) Wear(theme string) {
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
}

// Open goes to an address.
func (p Phone) Open(address string) Phone {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, chromedp.Navigate("about:blank"), chromedp.Navigate(address)))
	return p
}

// Reload loads the page again.
func (p Phone) Reload() { p.must(chromedp.Do(p.ctx, chromedp.Reload())) }

// Value returns that of an expression in the page.
func Value[T any](p Phone, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression))
	p.must(err)
	return value
}

// Until waits for an expression to hold. Its arguments are put in as JSON.
func (p Phone) Until(format string, args ...any) Phone {
	p.t.Helper()
	condition := script(format, args...)
	for end := time.Now().Add(*patience); !Value[bool](p, "!!("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			p.Screenshot("failed-" + strings.ReplaceAll(p.t.Name(), "/", "-"))
			p.t.Fatalf("want %s; the page says:\n%s", condition, Value[string](p, wordsShown))
		}
	}
	return p
}

const wordsShown = `[...document.querySelectorAll(".player, .panel, .moves, dialog[open], .toast, .trouble, .alone")].map(e => e.innerText.replaceAll("\n", " ")).join(" | ")`

func script(format string, args ...any) string {
	quoted := make([]any, len(args))
	for i, arg := range args {
		quoted[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(format, quoted...)
}

// Says waits for some words to be shown.
func (p Phone) Says(words string) Phone {
	p.t.Helper()
	return p.Until("document.body.innerText.includes(%s)", words)
}

// Has waits for a point's spoken name to hold some words, such as "Red cannon" or "empty".
func (p Phone) Has(point, words string) Phone {
	p.t.Helper()
	return p.Until("document.querySelector(%s)?.ariaLabel.includes(%s)", pointSelector(point), words)
}

// Count waits for a number of elements to match a selector.
func (p Phone) Count(selector string, want int) Phone {
	p.t.Helper()
	return p.Until("document.querySelectorAll(%s).length === %s", selector, want)
}

func pointSelector(point string) string { return `[data-point="` + point + `"]` }

// centre waits for an element, scrolls to it, and returns its middle.
func (p Phone) centre(element string) *input.TouchPoint {
	p.t.Helper()
	p.Until(strings.ReplaceAll(element, "%", "%%"))
	at := Value[[]float64](p, `(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element+")")
	return &input.TouchPoint{X: at[0], Y: at[1]}
}

func (p Phone) stroke(way ...*input.TouchPoint) {
	p.t.Helper()
	kind := input.DispatchTouchEventTypeTouchStart
	for _, at := range way {
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{at}})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
}

func (p Phone) find(selector string) *input.TouchPoint {
	p.t.Helper()
	return p.centre(script("document.querySelector(%s)", selector))
}

// Tap touches the element that a selector finds.
func (p Phone) Tap(selector string) Phone {
	p.t.Helper()
	p.stroke(p.find(selector))
	return p
}

// Touch taps points of the board.
func (p Phone) Touch(points ...string) Phone {
	p.t.Helper()
	for _, point := range points {
		p.Tap(pointSelector(point))
	}
	return p
}

// Move waits until a move in ICCS can be made, and makes it by two taps.
func (p Phone) Move(move string) Phone {
	p.t.Helper()
	p.Until(`document.querySelector("main[data-moves=true]")`).Touch(move[:2])
	return p.Until("document.querySelector(%s)", pointSelector(move[2:])+".target").Touch(move[2:])
}

// Drag drags from a point to the element that a selector finds, or to another point.
func (p Phone) Drag(from, to string) Phone {
	p.t.Helper()
	if len(to) == len(from) {
		to = pointSelector(to)
	}
	start, end := p.find(pointSelector(from)), p.find(to)
	p.stroke(start, &input.TouchPoint{X: (start.X + end.X) / 2, Y: (start.Y + end.Y) / 2}, end)
	return p
}

// Press taps the button whose label contains a text: in the sheet, if one is open.
func (p Phone) Press(label string) Phone {
	p.t.Helper()
	p.stroke(p.centre(script(`[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button:not([data-point])")]
		.find(b => (b.ariaLabel ?? b.innerText).includes(%s))`, label)))
	return p
}

// Keys presses keys, as chromedp/kb names them.
func (p Phone) Keys(keys string) Phone {
	p.must(chromedp.Do(p.ctx, chromedp.KeyEvent(keys)))
	return p
}

// Type fills the open sheet's line, and sends it.
func (p Phone) Type(words string) Phone {
	p.t.Helper()
	p.Until(`document.activeElement.tagName === "INPUT"`)
	Value[bool](p, "!document.activeElement.select()")
	call(p, input.InsertText, input.InsertTextParams{Text: words})
	return p.Keys("\r")
}

// Fits wants the whole board and the bar at the foot on the screen, with nothing to scroll.
func (p Phone) Fits() Phone {
	p.t.Helper()
	return p.Until(`[...document.querySelectorAll("[data-point], .tools, .panel")].every(e => {
		const box = e.getBoundingClientRect();
		return box.left >= -0.5 && box.top >= 0 && box.right <= innerWidth + 0.5 && box.bottom <= innerHeight + 0.5 && box.width > 28;
	}) && document.querySelector(".board") && document.documentElement.scrollHeight <= innerHeight`)
}

// Screenshot saves one, if the flag names a folder.
func (p Phone) Screenshot(name string) Phone {
	if *screenshots != "" {
		Value[bool](p, "!document.getAnimations().forEach(a => a.cancel())")
		png, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.must(err)
		p.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), png, 0o600))
	}
	return p
}
