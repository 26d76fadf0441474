package setup

import (
	"context"
	"errors"
	"strings"
	"time"

	"xiangqibot/bot/internal/button"
	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/coach"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/scan"
	"xiangqibot/bot/internal/text"
)

const (
	largestPictureMB = scan.MaxBytes >> 20
	// pictureCost is the least that a picture takes of the member's quota.
	pictureCost = time.Second
)

var errTooLarge = text.Refuse("picture-too-large", "MB", largestPictureMB)

// readPicture answers with the board in the request's picture, which is only ever in memory.
// A caption that is an edit is applied. From any other caption it takes only whose move it is.
func (f feature) readPicture(r *command.Request, caption string) (command.Answer, error) {
	file, byHand := r.Upload(), newButton.New(r.Style.Say("button-setup-by-hand"), button.None{})
	if file.Size > scan.MaxBytes {
		return command.Answer{}, errTooLarge
	}
	if !isEdit(caption) {
		caption = whoseMove.FindString(strings.ToLower(caption))
	}
	do := func(ctx context.Context, share *coach.Share) (command.Answer, error) {
		var reading scan.Reading
		err := share.Do(ctx, func() error {
			data, err := f.Download(ctx, file, largestPictureMB)
			if len(data) > scan.MaxBytes {
				return errTooLarge
			} else if err == nil {
				reading, err = scan.Read(data)
			}
			return err
		})
		return command.Write(func(r *command.Request) (command.Answer, error) {
			s := scanned(reading)
			if r.Command == analysis.command {
				if err := s.checkFairPlay(r); err != nil {
					return command.Answer{}, err
				}
			}
			return typedEdit(caption).on(r, s)
		}), refusal(err, byHand)
	}
	return command.Later(command.Work{Cost: pictureCost, Do: do}), r.Share().Admit(r.Tx)
}

// scanned returns a reading as a set-up. The side at the bottom is to move, unless the rules say otherwise.
func scanned(reading scan.Reading) *setup {
	s := &setup{Setup: reading.Board.Setup(reading.Turn), flipped: reading.Flipped, asksTurn: !reading.TurnKnown}
	if s.asksTurn {
		s.Setup = s.WithTurn(s.bottom())
	}
	for _, unsure := range reading.Doubts {
		d := doubt(unsure.Square.String())
		for _, point := range unsure.Readings {
			d += doubt(occupantOf(point.Piece, point.Occupied))
		}
		s.doubts = append(s.doubts, d)
	}
	return s
}

// refusal words an error of package scan, and returns any other as it is.
func refusal(err error, byHand chat.Button) error {
	switch format, foreign := errors.AsType[*scan.FormatError](err); {
	case errors.Is(err, scan.ErrUnreadable):
		return command.Ask(text.New("picture-unreadable"), byHand)
	case errors.Is(err, scan.ErrNoBoard):
		return text.Refuse("picture-has-no-board")
	case errors.Is(err, scan.ErrTooManyPixels):
		return text.Refuse("picture-too-many-pixels", "Millions", scan.MaxPixels/1_000_000)
	case !foreign:
		return err
	case format.Damaged:
		return text.Refuse("picture-damaged", "Format", format.Format)
	case format.Format == "":
		return text.Refuse("picture-is-none")
	default:
		return text.Refuse("picture-format", "Format", format.Format)
	}
}
