package telegram

import (
	"strings"
	"testing"
	"time"
)

func TestLaunchDataIsCheckedAsTelegramSignsIt(t *testing.T) {
	const genuine = "user=%7B%22id%22%3A42%2C%22first_name%22%3A%22%E6%A3%8B%20%2B%22%7D&chat_type=supergroup&chat_instance=-7&start_param=g12" +
		"&auth_date=1800000000&signature=x&hash=d8214803a8374a9b0914ed04bc0b8ac126c78510957d320c5ee0d7c5fb8f8b5a"
	p, err := New(Options{Token: "123456:TEST"})
	if err != nil {
		t.Fatal(err)
	}
	now := time.Unix(1800000060, 0)
	if who, _, err := p.Launcher(genuine, now); err != nil || who.ID != "42" || who.Name != "棋 +" {
		t.Errorf("got %+v, %v", who, err)
	}
	if _, _, err := p.Launcher(genuine, now.Add(launchLife)); err == nil {
		t.Error("stale data passes")
	}
	for _, forged := range []string{
		"", genuine[:len(genuine)-1], genuine + "&extra=1", strings.Replace(genuine, "42", "43", 1), `user={"id":43}&` + genuine, genuine + "&%zz",
	} {
		if who, _, err := p.Launcher(forged, now); err == nil {
			t.Errorf("%q passes as %+v", forged, who)
		}
	}
}
