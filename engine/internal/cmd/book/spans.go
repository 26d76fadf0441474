package main

import (
	"fmt"

	"xiangqibot/engine/internal/book"
	"xiangqibot/engine/internal/cmd/internal/masters"
)

// heldOutShare is the number of games of which one is held out.
const heldOutShare = 10

func classify(games []masters.Game) book.Classifier {
	var kept, heldOut []book.CodedGame
	for i, game := range games {
		code, coded := book.ParseCode(game.ECCO)
		switch {
		case !coded:
		case i%heldOutShare == 0:
			heldOut = append(heldOut, book.CodedGame{Code: code, Moves: game.Moves})
		default:
			kept = append(kept, book.CodedGame{Code: code, Moves: game.Moves})
		}
	}
	report(book.NewClassifier(kept), heldOut)
	data := book.NewClassifier(append(kept, heldOut...))
	fmt.Printf("%d bytes of codes\n", len(data))
	return data
}

// report prints how often games get a name and a single code, and how often their records agree.
func report(classifier book.Classifier, games []book.CodedGame) {
	var named, rightlyNamed, coded, rightlyCoded int
	for _, game := range games {
		span, known := classifier.Classify(game.Moves)
		if !known {
			continue
		}
		recorded := book.Span{First: game.Code, Last: game.Code}
		if named++; span.Holds(recorded) || book.Describe(span).Name == book.Describe(recorded).Name {
			rightlyNamed++
		}
		if span.First == span.Last {
			if coded++; span == recorded {
				rightlyCoded++
			}
		}
	}
	fmt.Printf("of %d held-out games, %d are named (%d rightly) and %d get one code (%d rightly)\n",
		len(games), named, rightlyNamed, coded, rightlyCoded)
}
