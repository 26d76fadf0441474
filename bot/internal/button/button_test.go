package button

import "testing"

func TestAPayloadKeepsItsWrittenForm(t *testing.T) {
	want := Payload{Action: Move, Game: 12, Revision: 7, Argument: "h2e2"}
	if got, err := Parse("1:move:12:7:h2e2"); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOtherTextIsNoPayload(t *testing.T) {
	for _, encoded := range []string{"", "1:move:12:7", "2:move:12:7:", "1:move:-1:7:", "1:move:1:x:", "1:move:99999999999999999999:1:"} {
		if got, err := Parse(encoded); err == nil {
			t.Errorf("%q was read as %+v", encoded, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"1:move:12:7:h2e2", "1:set:0:0:language=en", "1::0:0:::", "1:show:+1:01:"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, encoded string) {
		first, err := Parse(encoded)
		if err != nil {
			return
		}
		if second, err := Parse(first.String()); second != first || err != nil {
			t.Errorf("%+v reads back as %+v, %v", first, second, err)
		}
	})
}
