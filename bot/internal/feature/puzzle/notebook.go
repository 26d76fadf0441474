package puzzle

import (
	"errors"
	"strconv"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/exercise"
	"xiangqibot/bot/internal/feature/puzzle/collection"
	"xiangqibot/bot/internal/notebook"
	"xiangqibot/bot/internal/text"
	"xiangqibot/bot/internal/view"
)

// mostSkipped bounds the work of looking for an entry that can be set here.
const mostSkipped = 20

// dealNext sets what is due in the sender's notebook, a few a day, and otherwise a new puzzle.
func (f *feature) dealNext(r *command.Request) (command.Answer, error) {
	contents, err := r.Notebook().Read()
	if err != nil {
		return command.Answer{}, err
	}
	if contents.SetToday < notebook.PerDay {
		if answer, found, err := f.setFirst(r, contents.Due); found || err != nil {
			return answer, err
		}
	}
	return f.deal(r, collection.Any)
}

// practise sets what is due, however many the sender has had today.
func (f *feature) practise(r *command.Request) (command.Answer, error) {
	contents, err := r.Notebook().Read()
	if err != nil {
		return command.Answer{}, err
	}
	answer, found, err := f.setFirst(r, contents.Due)
	switch {
	case found || err != nil:
		return answer, err
	case len(contents.Due) > 0:
		return command.Answer{}, text.Refuse("notebook-not-here")
	}
	return showNotebook(r)
}

// setFirst passes over entries that cannot be set just now: a game of another
// server's, a position that fair play guards, or a puzzle that is still the daily one.
func (f *feature) setFirst(r *command.Request, due []notebook.Entry) (_ command.Answer, found bool, _ error) {
	for _, entry := range due[:min(len(due), mostSkipped)] {
		answer, err := f.set(r, entry)
		if errors.As(err, new(*text.Refusal)) {
			continue
		}
		answer.Replace = r.Display(false).Audience.Hidden()
		return answer, true, errors.Join(err, r.Notebook().Set(entry))
	}
	return command.Answer{}, false, nil
}

func (f *feature) set(r *command.Request, entry notebook.Entry) (command.Answer, error) {
	if entry.Puzzle == "" {
		return f.exercises.Revise(r, notebook.MistakeKind, exercise.Ref{ID: entry.GameID, Part: strconv.Itoa(entry.Ply), Step: entry.Ply})
	}
	task, exists := collection.ByID(entry.Puzzle)
	if !exists || task.Retired {
		if err := r.Notebook().Remove(entry); err != nil {
			return command.Answer{}, err
		}
		return command.Answer{}, text.Refuse("puzzle-is-gone")
	}
	if _, isDaily := dailiesAround(r.Now)[task.ID]; isDaily {
		return command.Answer{}, text.Refuse("notebook-not-here")
	}
	attempt, err := attemptAt(r.Tx, r.Member.ID, task, collection.Any, r.Now)
	if err != nil {
		return command.Answer{}, err
	}
	// A puzzle that was only hinted at may not have counted yet, and a second look never does.
	attempt.Ply, attempt.Rated, attempt.Revising = 0, true, true
	return f.show(r, attempt)
}

// noteInNotebook notes what the latest step of an attempt came to.
func noteInNotebook(r *command.Request, a *Attempt) (err error) {
	switch entry := (notebook.Entry{Puzzle: a.Task.ID}); a.Feedback {
	case Wrong, Hinted, Revealed:
		err = r.Notebook().Miss(entry)
	case Solved:
		a.Revised, err = r.Notebook().Solve(entry)
	}
	return err
}

func showNotebook(r *command.Request) (command.Answer, error) {
	contents, err := r.Notebook().Read()
	style := r.Style
	draft := view.Note(text.Lines(notebook.Heading(style.Printer), style.Say("notebook-empty")))
	row := []chat.Button{button.PuzzleOpen.New(style.Say("button-next-puzzle"), "")}
	if contents.Size > 0 {
		standing := style.Say("notebook-next", "Time", text.Duration(contents.Next))
		if len(contents.Due) > 0 {
			standing = style.Say("notebook-due", "Count", len(contents.Due))
			row[0] = view.Styled(practiseButton.New(style.Say("button-practise"), button.None{}), chat.Primary)
		}
		draft.Text = text.Lines(text.Facts(notebook.Heading(style.Printer), style.Say("notebook-size", "Count", contents.Size)), standing)
		row = append(row, askEmptyButton.New(style.Say("button-empty-notebook"), button.None{}))
	}
	draft.Buttons = [][]chat.Button{row}
	return r.Tell(draft), err
}

func askToEmpty(r *command.Request) (command.Answer, error) {
	return r.Tell(r.Note("notebook-empty-ask").Confirming(
		emptyButton.New(r.Style.Say("button-empty-notebook"), button.Subject{ID: r.Member.ID}),
		notebookButton.New(r.Style.Say("button-back"), button.None{}))), nil
}

// emptyNotebook heeds only the member who was asked, since others may see the question.
func emptyNotebook(r *command.Request) (command.Answer, error) {
	if r.Press.Subject().ID != r.Member.ID {
		return askToEmpty(r)
	}
	if err := r.Notebook().Empty(); err != nil {
		return command.Answer{}, err
	}
	return showNotebook(r)
}
