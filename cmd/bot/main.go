// Command bot is xiangqibot: Chinese chess on Discord, on Telegram and in a
// terminal, with tools for boards, game files and chess programs.
package main

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/alecthomas/kong"
)

// version is set by the release build.
var version string

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`
	Config  configFile       `placeholder:"FILE" help:"The configuration; bot.toml if there is one."`

	Auto     autoCommand     `cmd:"" default:"1" hidden:""`
	Serve    serveCommand    `cmd:"" help:"Connect to every platform that has a token."`
	Chat     chatCommand     `cmd:"" help:"Play in this terminal, with the same commands and no token."`
	Doctor   doctorCommand   `cmd:"" help:"Check the configuration, the database, the engine and the tokens."`
	Backup   backupCommand   `cmd:"" help:"Copy the database, even while it is in use, into a new SQLite file."`
	Restore  restoreCommand  `cmd:"" help:"Put a backup in the place of the database, which is kept under another name."`
	Transfer transferCommand `cmd:"" help:"Copy a SQLite file into the configured PostgreSQL database."`
	Worker   workerCommand   `cmd:"" help:"Search for a serve that uses the same PostgreSQL database."`
	Library  libraryCommand  `cmd:"" help:"Add, list and remove the collections of games that members search."`
	Board    boardCommand    `cmd:"" help:"Draw a board as a PNG."`
	Scan     scanCommand     `cmd:"" help:"Print the FEN of the board in a screenshot or a diagram."`
	Convert  convertCommand  `cmd:"" help:"Read a game file or a list of moves, and write it in another form."`
	UCI      uciCommand      `cmd:"" name:"uci" help:"Run the engine for a chess program, on UCI or UCCI."`
}

const description = "Xiangqi (Chinese chess) for Discord and Telegram. " +
	"With no command it serves if a token is configured or in DISCORD_TOKEN or TELEGRAM_TOKEN, and otherwise plays in this terminal."

type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	os.Exit(run(os.Args[1:], &streams{os.Stdin, os.Stdout, os.Stderr}))
}

// run returns the exit status: 1 for a failure, and 2 for bad usage.
func run(args []string, s *streams) int {
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	var line commandLine
	finished := false
	parser := kong.Must(&line,
		kong.Description(description), kong.Vars{"version": "xiangqibot " + versionName()},
		kong.Writers(s.out, s.err), kong.Exit(func(int) { finished = true }),
		// A Telegram group's id starts with a minus sign.
		kong.WithHyphenPrefixedParameters(true),
		kong.KindMapper(reflect.String, kong.MapperFunc(keepBytes)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	chosen, err := parser.Parse(args)
	switch {
	case finished:
		return 0
	case err != nil:
		fmt.Fprintf(s.err, "%s: %v (--help lists the commands and flags)\n", parser.Model.Name, err)
		return 2
	}
	if err := chosen.Run(s, line.Config); err != nil {
		fmt.Fprintf(s.err, "%s: %v\n", parser.Model.Name, err)
		return 1
	}
	return 0
}

// keepBytes takes an argument as it was given. Kong's own way mends whatever is
// not UTF-8, which spoils a file's name in GBK.
func keepBytes(c *kong.DecodeContext, target reflect.Value) error {
	token, err := c.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
