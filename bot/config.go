package bot

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xiangqibot/engine/search"
)

const (
	defaultConfigFile = "bot.toml"
	defaultDatabase   = "xiangqi.db"
	// defaultTablesMB leaves a 512 MB machine room for everything else.
	defaultTablesMB = 192
	mostWorkers     = 256
	mostHashMB      = 4096
)

// Config is what an operator can set; bot.example.toml explains each key. A
// field left zero takes its default.
type Config struct {
	// Database is the path of a SQLite file, or a postgres:// URL.
	Database string         `toml:"database"`
	Discord  PlatformConfig `toml:"discord"`
	Telegram PlatformConfig `toml:"telegram"`
	Engine   EngineConfig   `toml:"engine"`
	Log      LogConfig      `toml:"log"`
}

// PlatformConfig connects the bot to one chat service.
type PlatformConfig struct {
	// Token is empty for a platform that is not used.
	Token string `toml:"token"`
	// APIURL replaces the service's own address.
	APIURL string `toml:"api_url"`
}

// EngineConfig sizes the search.
type EngineConfig struct {
	// Workers is how many deep searches run at once; the number of cores, up to 4, by default.
	Workers int `toml:"workers"`
	// HashMB is the size of each deep search's hash table.
	HashMB int `toml:"hash_mb"`
	// TablesMB caps the memory of the endgame tables. Below zero, there are none.
	TablesMB int `toml:"tables_mb"`
}

// LogConfig shapes the log.
type LogConfig struct {
	Level slog.Level `toml:"level"`
	// JSON writes one object a line instead of key=value text.
	JSON bool `toml:"json"`
}

// LoadConfig reads a configuration file, or bot.toml if path is empty and there
// is one. Paths in it are relative to the file. DISCORD_TOKEN and
// TELEGRAM_TOKEN, where set, take the place of its tokens.
func LoadConfig(path string) (Config, error) {
	var config Config
	file := cmp.Or(path, defaultConfigFile)
	source, err := os.ReadFile(file)
	if err == nil {
		err = config.decode(source)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
		return Config{}, fmt.Errorf("%s: %w", file, err)
	}
	config.Database = cmp.Or(strings.TrimSpace(config.Database), defaultDatabase)
	if !strings.Contains(config.Database, "://") && !filepath.IsAbs(config.Database) {
		config.Database = filepath.Join(filepath.Dir(file), config.Database)
	}
	config.Discord.Token = strings.TrimSpace(cmp.Or(os.Getenv("DISCORD_TOKEN"), config.Discord.Token))
	config.Telegram.Token = strings.TrimSpace(cmp.Or(os.Getenv("TELEGRAM_TOKEN"), config.Telegram.Token))
	return config, nil
}

// decode never quotes the file, whose lines hold tokens.
func (c *Config) decode(source []byte) error {
	// Windows editors add a byte order mark, and some save as UTF-16.
	source, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source)
	if err != nil {
		return err
	}
	if !bytes.Contains(source, []byte("\n")) {
		source = bytes.ReplaceAll(source, []byte("\r"), []byte("\n"))
	}
	err = toml.NewDecoder(bytes.NewReader(source)).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown key %q; remove it, or see bot.example.toml for the keys there are",
			line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return fmt.Errorf(`line %d: %s; write each setting as in bot.example.toml, with text in straight "quotes"`,
			line, strings.TrimPrefix(malformed.Error(), "toml: "))
	}
	if err != nil {
		return err
	}
	return c.check()
}

func (c *Config) check() error {
	switch {
	case c.Engine.Workers < 0 || c.Engine.Workers > mostWorkers:
		return fmt.Errorf("engine.workers is %d; set it from 1 to %d, or to 0 for the default", c.Engine.Workers, mostWorkers)
	case c.Engine.HashMB < 0 || c.Engine.HashMB > mostHashMB:
		return fmt.Errorf("engine.hash_mb is %d; set it from 1 to %d, or to 0 for the default", c.Engine.HashMB, mostHashMB)
	}
	return nil
}

// HasToken reports whether there is a platform to connect to.
func (c Config) HasToken() bool { return c.Discord.Token != "" || c.Telegram.Token != "" }

func (c Config) withDefaults() Config {
	c.Database = cmp.Or(c.Database, defaultDatabase)
	c.Engine.Workers = cmp.Or(c.Engine.Workers, min(runtime.NumCPU(), 4))
	c.Engine.HashMB = cmp.Or(c.Engine.HashMB, search.DefaultHashMB)
	c.Engine.TablesMB = cmp.Or(c.Engine.TablesMB, defaultTablesMB)
	return c
}
