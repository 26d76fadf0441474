package rating

import (
	"math"
	"testing"
)

func TestTheWorkedExampleInGlickmansPaper(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Result{Rating{Value: 1400, Deviation: 30}, 1},
		Result{Rating{Value: 1550, Deviation: 100}, 0},
		Result{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds at each step, so its last digit is loose.
	if math.Abs(got.Value-1464.06) > 0.02 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52, 0.05999", got)
	}
}

func TestAnUpsetRaisesVolatility(t *testing.T) {
	before := Rating{1200, 50, 0.06}
	if got := before.After(Result{Rating{Value: 2200, Deviation: 50}, 1}); got.Volatility <= before.Volatility || got.Value <= before.Value {
		t.Errorf("got %+v from %+v", got, before)
	}
}

func TestRestMakesARatingLessCertainUpToANewcomers(t *testing.T) {
	settled := Rating{1700, 200, 0.06}
	if got := settled.rested(1).Deviation; math.Abs(got-200.27) > 0.01 {
		t.Errorf("after one period the deviation is %v, want 200.27", got)
	}
	if got := settled.rested(1e6); got != (Rating{1700, 350, 0.06}) {
		t.Errorf("after ages the rating is %+v", got)
	}
}

func TestTowardCutsALargeChangeShortAndKeepsTheDoubt(t *testing.T) {
	before := Rating{1000, 350, 0.06}
	if got := before.Toward(Rating{800, 250, 0.06}, 50); got != (Rating{950, 325, 0.06}) {
		t.Errorf("a quarter of the way is %+v", got)
	}
	if later := (Rating{1030, 300, 0.059}); before.Toward(later, 50) != later {
		t.Error("a small change is not made whole")
	}
}
