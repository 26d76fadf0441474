package setup

import (
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/scan"
)

// ShowReading answers as if the request's picture had been read so.
func ShowReading(r *command.Request, reading scan.Reading) (command.Answer, error) {
	return scanned(reading).show(r)
}
