package telegram

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"xiangqibot/bot/internal/chat"
)

// launchLife is how long after Telegram has opened a Mini App its initData is believed.
const launchLife = time.Hour

var errForgedLaunch = errors.New("the launch data is not Telegram's")

// A profile is what getMe says. The library's type lacks the last field.
type profile struct {
	models.User
	HasMainWebApp bool `json:"has_main_web_app"`
}

func (p *Platform) getMe(ctx context.Context) (me profile, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err = p.call(ctx, "getMe", struct{}{}, &me); err == nil {
		p.me.Store(&me)
	}
	return me, err
}

// Launcher implements [chat.Host]. The library's own check takes no constant time,
// ignores the date, and passes data that names nobody.
func (p *Platform) Launcher(initData string, now time.Time) (who chat.User, locale string, err error) {
	fields, err := url.ParseQuery(initData)
	if err != nil {
		return who, "", errForgedLaunch
	}
	hash := fields.Get("hash")
	fields.Del("hash")
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		lines = append(lines, name+"="+fields.Get(name))
	}
	secret := sign([]byte("WebAppData"), p.api.Token())
	var from models.User
	if !hmac.Equal([]byte(hash), []byte(hex.EncodeToString(sign(secret, strings.Join(lines, "\n"))))) ||
		json.Unmarshal([]byte(fields.Get("user")), &from) != nil || from.ID == 0 {
		return who, "", errForgedLaunch
	}
	if seconds, err := strconv.ParseInt(fields.Get("auth_date"), 10, 64); err != nil || now.Sub(time.Unix(seconds, 0)).Abs() > launchLife {
		return who, "", errors.New("the launch data is stale")
	}
	return user(&from), from.LanguageCode, nil
}

func sign(key []byte, words string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(words))
	return mac.Sum(nil)
}

// Belongs implements [chat.Host].
func (p *Platform) Belongs(ctx context.Context, at chat.Place, userID string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, adminTimeout)
	defer cancel()
	id, err := strconv.ParseInt(userID, 10, 64)
	if err != nil {
		return false, err
	}
	m, err := p.api.GetChatMember(ctx, &bot.GetChatMemberParams{ChatID: wireID(at.Channel), UserID: id})
	if err != nil {
		return false, p.explain(err)
	}
	return m.Owner != nil || m.Administrator != nil || m.Member != nil || m.Restricted != nil && m.Restricted.IsMember, nil
}
