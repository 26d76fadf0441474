package bot

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"regexp"
	"runtime"
	"strconv"

	"xiangqibot/engine/search"
	"xiangqibot/store"
)

const (
	defaultConfigFile = "bot.toml"
	defaultDatabase   = "xiangqi.db"
	// defaultTablesMB leaves a 512 MB machine room for everything else.
	defaultTablesMB = 192
	mostWorkers     = 256
	mostHashMB      = 4096
	mostTablesMB    = 65536

	defaultCoachMinutes = 3
	mostCoachMinutes    = 6000
	// defaultRequests is several times what the fastest player taps.
	defaultRequests = 240
	mostRequests    = 60_000

	defaultBackupDays = 7
	mostBackupDays    = 366

	defaultMemberMB = 25
	defaultServerMB = 500
	mostStoredMB    = 1 << 20
)

// Config is what an operator can set; bot.example.toml explains each key. A
// field left zero takes its default.
type Config struct {
	// Database is the path of a SQLite file, or a postgres:// URL.
	Database string         `toml:"database"`
	Backup   BackupConfig   `toml:"backup"`
	Discord  PlatformConfig `toml:"discord"`
	Telegram PlatformConfig `toml:"telegram"`
	Web      WebConfig      `toml:"web"`
	Engine   EngineConfig   `toml:"engine"`
	Limits   LimitsConfig   `toml:"limits"`
	Monitor  MonitorConfig  `toml:"monitor"`
	Log      LogConfig      `toml:"log"`
}

// BackupConfig governs the daily copies that [Serve] makes of a SQLite database.
type BackupConfig struct {
	// Days is how long each is kept; 7 by default. With -1 none are made or deleted.
	Days int `toml:"days"`
}

// PlatformConfig connects the bot to one chat service.
type PlatformConfig struct {
	// Token is empty for a platform that is not used.
	Token string `toml:"token"`
	// APIURL replaces the service's own address.
	APIURL string `toml:"api_url"`
	// Proxy carries every connection to the service, in place of HTTPS_PROXY.
	Proxy string `toml:"proxy"`
}

// EngineConfig sizes the search.
type EngineConfig struct {
	// Workers is how many deep searches run at once; the number of cores, up to 4, by default.
	Workers int `toml:"workers"`
	// HashMB is the size of each deep search's hash table.
	HashMB int `toml:"hash_mb"`
	// TablesMB caps the memory of the endgame tables. With -1 there are none.
	TablesMB int `toml:"tables_mb"`

	// Outside is a UCI engine that plays the top level and does the analysis: a
	// path, or a name on PATH. Empty is the built-in engine.
	Outside     string   `toml:"outside"`
	OutsideArgs []string `toml:"outside_args"`
	// OutsideOptions are its UCI options, each a string, a number or a boolean.
	OutsideOptions map[string]any `toml:"outside_options"`
}

// LimitsConfig says who may use the bot, and how much.
type LimitsConfig struct {
	// AllowedServers holds the ids of Discord servers and Telegram groups. Empty allows all.
	AllowedServers []ServerID `toml:"allowed_servers"`
	// BlockedMembers holds the ids of Discord and Telegram users who may not use the bot.
	BlockedMembers []ServerID `toml:"blocked_members"`
	// MemberMB and ServerMB are what one member, and one server, may store. With -1 there is no limit.
	MemberMB int `toml:"member_mb"`
	ServerMB int `toml:"server_mb"`
	// CoachMinutes is the search time that one member's hints and reviews may take in an hour.
	CoachMinutes int `toml:"coach_minutes"`
	// RequestsPerMinute is how many commands and presses one member may keep up. With -1 there is no limit.
	RequestsPerMinute int `toml:"requests_per_minute"`
}

// A ServerID is a platform's own number for a server, a group or a user.
type ServerID string

// UnmarshalText lets a file give the number with or without quotes.
func (id *ServerID) UnmarshalText(text []byte) error {
	*id = ServerID(bytes.TrimSpace(text))
	return nil
}

// MonitorConfig turns on /healthz and /metrics.
type MonitorConfig struct {
	// Address is host:port, or empty for none.
	Address string `toml:"address"`
}

// LogConfig shapes the log.
type LogConfig struct {
	Level slog.Level `toml:"level"`
	// JSON writes one object a line instead of key=value text.
	JSON bool `toml:"json"`
}

func (c *Config) check() error {
	for _, n := range []struct {
		key                string
		value, least, most int
	}{
		{"backup.days", c.Backup.Days, -1, mostBackupDays},
		{"engine.workers", c.Engine.Workers, 0, mostWorkers},
		{"engine.hash_mb", c.Engine.HashMB, 0, mostHashMB},
		{"engine.tables_mb", c.Engine.TablesMB, -1, mostTablesMB},
		{"limits.coach_minutes", c.Limits.CoachMinutes, 0, mostCoachMinutes},
		{"limits.requests_per_minute", c.Limits.RequestsPerMinute, -1, mostRequests},
		{"limits.member_mb", c.Limits.MemberMB, -1, mostStoredMB},
		{"limits.server_mb", c.Limits.ServerMB, -1, mostStoredMB},
	} {
		if n.least <= n.value && n.value <= n.most {
			continue
		}
		advice := fmt.Sprintf("set it from 1 to %d, or to 0 for the default", n.most)
		if n.least < 0 {
			advice += ", or to -1 to turn it off"
		}
		return fmt.Errorf("%s is %d; %s", n.key, n.value, advice)
	}
	for _, id := range c.Limits.AllowedServers {
		if number, err := strconv.ParseInt(string(id), 10, 64); err != nil || strconv.FormatInt(number, 10) != string(id) {
			return fmt.Errorf(`limits.allowed_servers holds %q; give each server's or group's id, such as "-1001234567890"`, id)
		}
	}
	for _, id := range c.Limits.BlockedMembers {
		if number, err := strconv.ParseUint(string(id), 10, 64); err != nil || strconv.FormatUint(number, 10) != string(id) {
			return fmt.Errorf(`limits.blocked_members holds %q; give each member's id, such as "123456789", and not their name`, id)
		}
	}
	if _, _, err := net.SplitHostPort(c.Monitor.Address); err != nil && c.Monitor.Address != "" {
		return fmt.Errorf(`monitor.address is %q; give a host and a port, such as "127.0.0.1:9090"`, c.Monitor.Address)
	}
	if err := c.Web.check(); err != nil {
		return err
	}
	// Such text would otherwise become the name of a file, password and all.
	if !store.IsPostgres(c.Database) && connectionString.MatchString(c.Database) {
		return errors.New("database is neither a file nor a postgres:// URL; write it as postgres://USER:PASSWORD@HOST/NAME")
	}
	return nil
}

var connectionString = regexp.MustCompile(`://|^postgres(ql)?:|(^|\s)(host|dbname|password)=`)

// HasToken reports whether there is a platform to connect to.
func (c Config) HasToken() bool { return c.Discord.Token != "" || c.Telegram.Token != "" }

func (c Config) withDefaults() Config {
	c.Database = cmp.Or(c.Database, defaultDatabase)
	c.Backup.Days = cmp.Or(c.Backup.Days, defaultBackupDays)
	c.Engine.Workers = cmp.Or(c.Engine.Workers, min(runtime.GOMAXPROCS(0), 4))
	c.Engine.HashMB = cmp.Or(c.Engine.HashMB, search.DefaultHashMB)
	c.Engine.TablesMB = cmp.Or(c.Engine.TablesMB, defaultTablesMB)
	c.Limits.CoachMinutes = cmp.Or(c.Limits.CoachMinutes, defaultCoachMinutes)
	c.Limits.RequestsPerMinute = cmp.Or(c.Limits.RequestsPerMinute, defaultRequests)
	c.Limits.MemberMB = cmp.Or(c.Limits.MemberMB, defaultMemberMB)
	c.Limits.ServerMB = cmp.Or(c.Limits.ServerMB, defaultServerMB)
	return c
}
