package puzzle

import (
	"errors"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
	"xiangqibot/bot/internal/zone"
	"xiangqibot/engine"
	"xiangqibot/store"
)

func (f *feature) open(r *command.Request) (command.Answer, error) {
	switch kind, typed := r.Args[kindOption.Name], r.Args[command.MoveOption.Name]; {
	case kind == "endgame":
		return f.ending(r)
	case kind == "notebook":
		return showNotebook(r)
	case kind == "daily":
		return f.openDaily(r, collection.Daily(zone.Of(r.Server).Day(r.Now)))
	case r.Args[themeOption.Name] != "":
		return f.dealCalled(r, r.Args[themeOption.Name])
	case kind == "themes" && typed != "":
		return f.dealCalled(r, typed)
	case kind == "themes":
		return offerThemes(r)
	case typed != "":
		return f.readTyped(r, typed)
	case button.PuzzleOpen.Of(r.Press) != "":
		task, exists := collection.ByID(button.PuzzleOpen.Of(r.Press))
		if !exists {
			return command.Answer{}, text.Refuse("puzzle-is-gone")
		}
		return f.openDaily(r, task)
	}
	return f.dealNext(r)
}

// readTyped takes the words after /puzzle for a theme, or else for a move.
func (f *feature) readTyped(r *command.Request, typed string) (command.Answer, error) {
	if theme, known := themeCalled(typed); known {
		return f.deal(r, theme)
	}
	var attempt *Attempt
	ref, found, err := puzzles.Meant(r)
	if found && err == nil {
		attempt, err = attemptNamed(r, ref)
	}
	if err != nil {
		return command.Answer{}, err
	}
	// Whether the words are a move at all does not depend on the position.
	_, err = engine.Start().ReadMove(typed)
	refusal, refused := errors.AsType[*engine.MoveError](err)
	switch unreadable := refused && refusal.Problem == engine.Unreadable && len(refusal.Candidates) == 0; {
	case unreadable && (attempt == nil || attempt.Finished):
		return f.dealCalled(r, typed)
	case unreadable:
		return command.Answer{}, command.Ask(r.Style.MoveRefusal(attempt.Position(), refusal).Phrase, themesChoice(r.Style))
	case attempt == nil:
		return command.Answer{}, text.Refuse("no-puzzle")
	case r.OnPicture && r.Replied.Kind != puzzles.Name:
		// The picture may be of another puzzle. This one is shown, to be replied to.
		return f.show(r, attempt)
	}
	move, err := attempt.State().ReadMove(r, typed)
	if err != nil {
		return command.Answer{}, err
	}
	return f.judge(attempt, r, move)
}

func (f *feature) deal(r *command.Request, theme collection.Theme) (command.Answer, error) {
	attempt, err := nextAttempt(r.Tx, r.Member.ID, theme, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	// In a shared chat the pressed message may be someone else's puzzle.
	answer, err := f.show(r, attempt)
	answer.Replace = r.Display(false).Audience.Hidden()
	return answer, err
}

func (f *feature) show(r *command.Request, a *Attempt) (command.Answer, error) {
	return f.send(a, r, a.draft(r))
}

// showStep is show after a try, a hint or a look at the solution.
func (f *feature) showStep(r *command.Request, a *Attempt) (command.Answer, error) {
	if err := noteInNotebook(r, a); err != nil {
		return command.Answer{}, err
	}
	return f.show(r, a)
}

// send stores an attempt, and answers with a view of it.
func (f *feature) send(a *Attempt, r *command.Request, draft view.Draft) (command.Answer, error) {
	if err := errors.Join(a.save(r.Tx), a.Solver.save(r.Tx), joinSolvers(r), noteDailyResult(r, a)); err != nil {
		return command.Answer{}, err
	}
	return a.State().Show(r, answerWith(r, a, draft))
}

// answerWith shows a view of an attempt, where that spoils no daily puzzle.
func answerWith(r *command.Request, attempt *Attempt, draft view.Draft) command.Answer {
	answer := command.Replace(draft)
	if attempt.isDaily() && !r.Alone() {
		return answer.OnlyForAsker(toPrivateChat(r, attempt.Task))
	}
	return answer
}

func (f *feature) judge(a *Attempt, r *command.Request, move engine.Move) (command.Answer, error) {
	a.Try(move)
	answer, err := f.showStep(r, a)
	if err == nil && a.Feedback == Wrong {
		err = f.addReason(r, a, &answer)
	}
	return answer, err
}

// hint gives away which piece moves, for half the credit.
func (f *feature) hint(a *Attempt, r *command.Request) (command.Answer, error) {
	a.Feedback, a.Hinted = Hinted, true
	return f.showStep(r, a)
}

func (f *feature) reveal(a *Attempt, r *command.Request) (command.Answer, error) {
	a.Feedback, a.Finished = Revealed, true
	a.rate(0)
	return f.showStep(r, a)
}

// attemptNamed takes up the sender's attempt with a number, or at the puzzle of a daily card.
func attemptNamed(r *command.Request, ref exercise.Ref) (*Attempt, error) {
	if ref.Part != "" {
		stored, err := progressAt(r.Tx, r.Member.ID, ref.Part)
		if errors.Is(err, store.ErrNotFound) {
			err = command.Ask(text.New("daily-not-begun"), solveButton(r.Style, ref.Part))
		}
		if err != nil {
			return nil, err
		}
		ref.ID = stored.ID
	}
	a, err := ownAttempt(r, ref.ID)
	if err != nil {
		return nil, err
	}
	// Only an attempt that has been rated can be from the notebook.
	if a.UpdatedAt = r.Now; a.Rated {
		a.Revising, err = r.Notebook().WasJustSet(notebook.Entry{Puzzle: a.Task.ID})
	}
	return a, err
}

func ownAttempt(r *command.Request, id int64) (*Attempt, error) {
	attempt, err := LoadAttempt(r.Tx, id)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, text.Refuse("puzzle-is-gone")
	case err == nil && attempt.MemberID != r.Member.ID:
		return nil, text.Refuse("not-your-puzzle")
	}
	return attempt, err
}
