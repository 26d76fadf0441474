package app_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"xiangqibot/bot/internal/chat"
	"xiangqibot/bot/internal/command"
	"xiangqibot/bot/internal/text"
)

var updateManual = flag.Bool("update", false, "rewrite docs/commands.md from the command table")

const manualPreface = `# Commands

<!-- Generated: go test ./bot/internal/app -run Manual -update -->

The commands are the same on Discord, on Telegram and in the terminal; [playing.md](playing.md) says how they fit
together. On Discord each argument is a named option. Elsewhere, type the arguments after the command, in any order.
All are optional, but for the move on Discord. A game's number is needed only when the bot cannot tell which game you
mean, and then it asks. In a private chat and the terminal the slash can be left out.
`

func manual() string {
	english := text.Printer{Language: chat.English}
	var page strings.Builder
	row := func(cells ...string) {
		for _, cell := range cells {
			page.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		page.WriteString("|\n")
	}
	page.WriteString(manualPreface + "\n")
	row("Command", "In Chinese", "In Vietnamese", "Does")
	row("---", "---", "---", "---")
	for _, cmd := range commands() {
		if !cmd.Unlisted {
			names := text.Everywhere("name-" + cmd.Name)
			row("`"+command.Usage(cmd).Say(english)+"`", names[chat.Simplified], names["vi"], english.Say("command-"+cmd.Name))
		}
	}
	page.WriteString("\n## Settings\n\n`/settings` lists them with buttons; `/settings NAME VALUE` sets one at once. The names and values that the\nbuttons show, in any language, can be typed too.\n\n")
	row("Name", "Set by", "Values", "Meaning")
	row("---", "---", "---", "---")
	for _, s := range settingsTable() {
		values := s.Values
		if len(values) > 6 {
			values = []string{values[0], values[1], "…", values[len(values)-1]}
		}
		owner := map[bool]string{false: "each member", true: "an admin"}[s.ForServer]
		row(fmt.Sprintf("`%s`", s.Name), owner, strings.Join(values, ", "), english.Say("about-"+s.Name))
	}
	return page.String()
}

func TestTheManualListsTodaysCommands(t *testing.T) {
	const path = "../../../docs/commands.md"
	if *updateManual {
		if err := os.WriteFile(path, []byte(manual()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); string(page) != manual() {
		t.Errorf("docs/commands.md is out of date; run this test with -update (%v)", err)
	}
}

func TestEveryLineOfUsageIsWorded(t *testing.T) {
	for _, cmd := range commands() {
		for _, locale := range chat.Locales {
			if usage := command.Usage(cmd).Say(text.Printer{Language: locale.Language}); unworded.MatchString(usage) {
				t.Errorf("in %s: %s", locale.Language, usage)
			}
		}
	}
}
