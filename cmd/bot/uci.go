package main

import (
	"context"

	"xiangqibot/engine/uci"
)

type uciCommand struct{}

func (*uciCommand) Run(s *streams) error {
	return uci.Serve(context.Background(), s.in, s.out, uci.Options{Name: "xiangqibot", Version: versionName()})
}
