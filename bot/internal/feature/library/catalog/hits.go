package catalog

import (
	"cmp"
	"slices"

	"xiangqibot/engine"
	"xiangqibot/engine/search"
)

// Hits are all that a search has found.
type Hits []Hit

// Newest returns the first hits in the order of a list: the latest first, and
// then those without a date as they were loaded.
func (hits Hits) Newest(count int) (first Hits) {
	order := func(a, b Hit) int {
		switch {
		case a.Date != b.Date:
			return cmp.Compare(b.Date, a.Date)
		case a.Date == 0:
			return cmp.Compare(a.ID, b.ID)
		}
		return cmp.Compare(b.ID, a.ID)
	}
	// Sorting a whole library would take longer than searching it.
	trim := func() {
		slices.SortFunc(first, order)
		first = first[:min(count, len(first))]
	}
	trimmed := false
	for _, hit := range hits {
		if trimmed && order(hit, first[count-1]) > 0 {
			continue
		}
		if first = append(first, hit); len(first) == 2*count {
			trim()
			trimmed = true
		}
	}
	trim()
	return first
}

// A Tally counts games by their results. Games counts the unfinished too.
type Tally struct{ Games, Won, Drawn, Lost int }

// Finished counts the games that have a result.
func (t Tally) Finished() int { return t.Won + t.Drawn + t.Lost }

func (t *Tally) add(forRed Result) {
	switch t.Games++; forRed {
	case RedWon:
		t.Won++
	case Drawn:
		t.Drawn++
	case BlackWon:
		t.Lost++
	}
}

// Tally counts the results as Red's.
func (hits Hits) Tally() (t Tally) {
	for _, hit := range hits {
		t.add(hit.Result)
	}
	return t
}

// Subject returns the side of the player whom the search is about, if they played in the game.
func (h Hit) Subject() (engine.Side, bool) {
	if h.subject == 1<<blackField {
		return engine.Black, true
	}
	return engine.Red, h.subject != 0
}

// A Profile is the record of the player whom a search is about.
type Profile struct {
	Tally
	// FirstYear and LastYear are 0 if no game has a date.
	FirstYear, LastYear int
	// Sides and Families are by [engine.Side]. The most played family comes first, and no game is in two.
	Sides    [2]Tally
	Families [2][]Family
}

// A Family is a main opening, with a player's results in it.
type Family struct {
	search.Opening
	Tally
	span Span
}

// Profile counts the games in which the search names a player.
func (hits Hits) Profile() (p Profile) {
	families := slices.DeleteFunc(slices.Clone(openings()), func(o namedOpening) bool { return o.Name != o.Family })
	for side := range p.Families {
		for _, o := range families {
			p.Families[side] = append(p.Families[side], Family{Opening: o.Opening, span: o.span})
		}
	}
	for _, hit := range hits {
		side, plays := hit.Subject()
		if !plays {
			continue
		}
		result := hit.Result.forSide(hit.subject)
		p.add(result)
		p.Sides[side].add(result)
		if year := hit.Date.Year(); year != 0 {
			p.FirstYear, p.LastYear = min(cmp.Or(p.FirstYear, year), year), max(p.LastYear, year)
		}
		for i := range families {
			if families[i].span.holds(hit.Opening) {
				p.Families[side][i].add(result)
			}
		}
	}
	for side, all := range p.Families {
		p.Families[side] = apart(all, engine.Side(side))
		slices.SortStableFunc(p.Families[side], func(a, b Family) int { return b.Games - a.Games })
	}
	return p
}

// apart returns the families that were played, with none inside another. In all, a family
// comes after any that holds it. A wide family such as 中炮局 is Red's choice, and those
// inside it are Black's defences. Black gets the defences if they cover half of its games there.
func apart(all []Family, side engine.Side) (kept []Family) {
	for i, f := range all {
		var inside int
		for _, later := range all[i+1:] {
			if f.span.holds(later.span) {
				inside += later.Games
			}
		}
		split := side == engine.Black && 2*inside >= f.Games
		if f.Games > 0 && !split && !slices.ContainsFunc(kept, func(k Family) bool { return k.span.holds(f.span) }) {
			kept = append(kept, f)
		}
	}
	return kept
}
