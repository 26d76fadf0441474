package bot

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
)

// loadText reads a configuration from the file etc/bot.toml, in a working folder of its own.
func loadText(t *testing.T, text string) (Config, error) {
	t.Chdir(t.TempDir())
	t.Setenv("DISCORD_TOKEN", "")
	t.Setenv("TELEGRAM_TOKEN", "")
	if err := os.Mkdir("etc", 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("etc/bot.toml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadConfig("etc/bot.toml")
}

func expectConfig(t *testing.T, got Config, err error, want Config) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestTheExampleHoldsTheDefaults(t *testing.T) {
	example, err := os.ReadFile("../bot.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	config, err := loadText(t, string(example))
	expectConfig(t, config.withDefaults(), err, Config{Database: filepath.Join("etc", "xiangqi.db")}.withDefaults())
}

func TestAConfigurationIsReadHoweverItWasSaved(t *testing.T) {
	const text = `database = " 棋/games.db "
[discord]
token = " abc "
[engine]
outside = "./fish"
outside_options = { Threads = 2, Ponder = false }
[limits]
allowed_servers = ["-100123", "81384788765712384"]
[log]
level = "DEBUG"
`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, saved := range map[string]string{
		"plain": text, "byte order mark": "\uFEFF" + text, "UTF-16": utf16,
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"ids without quotes": strings.NewReplacer(`"-100123"`, "-100123", `"81384788765712384"`, "81384788765712384").Replace(text),
	} {
		t.Run(name, func(t *testing.T) {
			config, err := loadText(t, saved)
			fish, _ := filepath.Abs("etc/fish")
			expectConfig(t, config, err, Config{
				Database: filepath.Join("etc", "棋", "games.db"), Discord: PlatformConfig{Token: "abc"},
				Engine: EngineConfig{Outside: fish, OutsideOptions: map[string]any{"Threads": int64(2), "Ponder": false}},
				Limits: LimitsConfig{AllowedServers: []ServerID{"-100123", "81384788765712384"}}, Log: LogConfig{Level: slog.LevelDebug},
			})
		})
	}
}

func TestTheEnvironmentsTokensComeFirst(t *testing.T) {
	if _, err := loadText(t, "discord.token = 'file'\ntelegram.token = 'file'"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISCORD_TOKEN", "environment\n")
	t.Chdir("etc")
	config, err := LoadConfig("")
	expectConfig(t, config, err, Config{Database: "xiangqi.db", Discord: PlatformConfig{Token: "environment"}, Telegram: PlatformConfig{Token: "file"}})
}

func TestABadConfigurationIsExplainedWithoutItsSecrets(t *testing.T) {
	for text, want := range map[string]string{
		"\n[discord]\ntokn = 'hunter2'":                                       `line 3: unknown key "discord.tokn"`,
		"[discord]\ntoken = “hunter2”":                                        "line 2",
		"[telegram]\ntoken = 123:hunter2":                                     "line 2",
		"engine.workers = 'two'":                                              "line 1: the value is of the wrong kind",
		"engine.workers = -1":                                                 "engine.workers is -1",
		"engine.tables_mb = -5":                                               "-1 to turn it off",
		"[log]\ndatabase = 'games.db'":                                        `"log.database"; check its spelling, and the [section]`,
		"engine.hash_mb = 16000000":                                           "engine.hash_mb is 16000000",
		"limits.coach_minutes = -3":                                           "limits.coach_minutes is -3",
		"limits.allowed_servers = ['My Club']":                                `"My Club"`,
		"limits.allowed_servers = [8.1e16]":                                   "allowed_servers",
		"monitor.address = '9090'":                                            "a host and a port",
		"web.listen = '8080'":                                                 "a host and a port",
		"web.listen = ':8080'":                                                "web.url must be the HTTPS address",
		"[web]\nlisten = ':8080'\nurl = 'http://xiangqi.example'":             "web.url must be the HTTPS address",
		"[web]\nlisten = ':8080'\nurl = 'xiangqi.example'":                    "web.url must be the HTTPS address",
		"[web]\nlisten = ':8080'\nurl = 'https://me:hunter2@xiangqi.example'": "web.url must be the HTTPS address",
		"log.level = 'loud'":                                                  "line 1: log.level must be",
		"database = 'mysql://me:hunter2@db/x'":                                "postgres://",
		"database = 'host=db password=hunter2'":                               "postgres://",
		"database = 'postgres:/me:hunter2@db/xq'":                             "postgres://",
		"database = \"C:\\Users\\me\\xiangqi.db\"":                            "line 1",
	} {
		t.Run(text, func(t *testing.T) {
			_, err := loadText(t, text)
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") || strings.Contains(err.Error(), "\n") {
				t.Errorf("got %v, want one line with %s", err, want)
			}
		})
	}
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := LoadConfig(""); err != nil {
		t.Error(err)
	}
	if _, err := LoadConfig("absent.toml"); err == nil || !strings.HasPrefix(err.Error(), "absent.toml: ") {
		t.Errorf("got %v", err)
	}
}

func TestTheDefaultsSuitA512MBMachine(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	defer limitMemory(Config{Engine: EngineConfig{Workers: 4}}.withDefaults().Engine)()
	if limit := debug.SetMemoryLimit(-1) >> 20; limit > 460 {
		t.Errorf("with four cores the limit is %d MB", limit)
	}
}
