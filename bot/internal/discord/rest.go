package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"

	"xiangqibot/bot/internal/chat"
)

const (
	callTimeout = 20 * time.Second
	maxResponse = 4 << 20
	userAgent   = "DiscordBot (https://github.com/bwmarrin/discordgo, v" + discordgo.VERSION + ")"
)

// A client makes REST calls, one attempt each.
type client struct {
	base   *url.URL
	root   string
	token  string
	http   *http.Client
	limits limits
	now    func() time.Time
}

func newClient(base *url.URL, token string) *client {
	return &client{
		base: base, root: base.String() + "/v" + discordgo.APIVersion,
		token: token, http: chat.NewHTTPClient(), now: time.Now,
	}
}

// A call is one REST request.
type call struct {
	method, path string
	body         any
	file         *chat.File
	// bucket names the rate limit that the call counts against, if it shares
	// one with other paths.
	bucket string
	// minor is set for a call that takes no place in a queue from a card.
	minor bool
	// interactionToken is set where the path holds one. Such a call needs no
	// bot token and is outside the bot's rate limits.
	interactionToken string
}

// do makes a call and decodes its answer, if it has one, into result.
func (c *client) do(ctx context.Context, call call, result any) error {
	if call.interactionToken == "" {
		wait, booked := c.limits.admit(call, c.now())
		if !booked {
			return &chat.SlowDownError{Wait: wait}
		}
		if !chat.Pause(ctx, wait) {
			return ctx.Err()
		}
	}
	status, header, answer, err := c.exchange(ctx, call)
	if err != nil {
		return chat.Scrub(err, c.token, call.interactionToken)
	}
	if call.interactionToken == "" {
		c.limits.note(call, header, c.now())
	}
	if status >= http.StatusMultipleChoices {
		return c.refused(call, status, header, answer)
	}
	if result == nil || len(answer) == 0 {
		return nil
	}
	if err := json.Unmarshal(answer, result); err != nil {
		return fmt.Errorf("unreadable answer from Discord: %w", err)
	}
	return nil
}

func (c *client) exchange(ctx context.Context, call call) (int, http.Header, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	body, contentType, err := call.encode()
	if err != nil {
		return 0, nil, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, call.method, c.root+call.path, bytes.NewReader(body))
	if err != nil {
		return 0, nil, nil, err
	}
	request.Header.Set("User-Agent", userAgent)
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	if call.interactionToken == "" {
		request.Header.Set("Authorization", "Bot "+c.token)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return 0, nil, nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxResponse))
	return response.StatusCode, response.Header, answer, err
}

func (c call) encode() (body []byte, contentType string, err error) {
	if c.body == nil {
		return nil, "", nil
	}
	payload, err := json.Marshal(c.body)
	if err != nil || c.file == nil {
		return payload, "application/json", err
	}
	const headers = 512
	buffer := bytes.NewBuffer(make([]byte, 0, len(payload)+len(c.file.Data)+headers))
	form := multipart.NewWriter(buffer)
	if err := form.WriteField("payload_json", string(payload)); err != nil {
		return nil, "", err
	}
	part, err := form.CreateFormFile("files[0]", c.file.Name)
	if err != nil {
		return nil, "", err
	}
	_, err = part.Write(c.file.Data)
	err = errors.Join(err, form.Close())
	return buffer.Bytes(), form.FormDataContentType(), err
}

// errAcknowledged is Discord's answer to a second callback.
var errAcknowledged = errors.New("the interaction has been acknowledged already")

// Error codes that discordgo has no name for.
const (
	codeFollowUpsSpent = 40094
	codeNoMutualServer = 50278
)

var meaningOfCode = map[int]error{
	discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged: errAcknowledged,

	discordgo.ErrCodeUnknownInteraction:          chat.ErrExpired,
	discordgo.ErrCodeUnknownWebhook:              chat.ErrExpired,
	discordgo.ErrCodeInvalidWebhookTokenProvided: chat.ErrExpired,
	codeFollowUpsSpent:                           chat.ErrExpired,

	discordgo.ErrCodeUnknownMessage:                                        chat.ErrMessageGone,
	discordgo.ErrCodeCannotEditFromAnotherUser:                             chat.ErrMessageGone,
	discordgo.ErrCodePerformedOperationOnArchivedThread:                    chat.ErrMessageGone,
	discordgo.ErrCodeMaximumNumberOfEditsToMessagesOlderThanOneHourReached: chat.ErrMessageGone,

	discordgo.ErrCodeUnknownChannel:               chat.ErrPlaceClosed,
	discordgo.ErrCodeUnknownGuild:                 chat.ErrPlaceClosed,
	discordgo.ErrCodeMissingAccess:                chat.ErrPlaceClosed,
	discordgo.ErrCodeMissingPermissions:           chat.ErrPlaceClosed,
	discordgo.ErrCodeThreadIsLocked:               chat.ErrPlaceClosed,
	discordgo.ErrCodeCannotSendMessagesToThisUser: chat.ErrPlaceClosed,
	codeNoMutualServer:                            chat.ErrPlaceClosed,
}

type refusal struct {
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	Errors     json.RawMessage `json:"errors"`
	RetryAfter float64         `json:"retry_after"`
	Global     bool            `json:"global"`
}

// refused turns an error response into one of package chat's errors.
func (c *client) refused(call call, status int, header http.Header, answer []byte) error {
	var r refusal
	// A proxy or Cloudflare may answer in HTML, which leaves only the status.
	fromDiscord := json.Unmarshal(answer, &r) == nil
	meaning := meaningOfCode[r.Code]
	switch {
	case meaning != nil:
	case status == http.StatusTooManyRequests:
		wait := retryAfter(r, header)
		if call.interactionToken == "" {
			c.limits.block(call, r.Global || !fromDiscord, c.now().Add(wait))
		}
		return &chat.SlowDownError{Wait: wait}
	case status == http.StatusUnauthorized && call.interactionToken == "":
		return errBadToken
	case status == http.StatusUnauthorized:
		meaning = chat.ErrExpired
	case status == http.StatusRequestEntityTooLarge, r.Code != 0 && status < http.StatusInternalServerError:
		meaning = chat.ErrRejected
	}
	err := fmt.Errorf("status %d, code %d from Discord: %s %s", status, r.Code, r.Message, r.Errors)
	if meaning != nil {
		err = fmt.Errorf("%w: %w", meaning, err)
	}
	return chat.Scrub(err, c.token, call.interactionToken)
}
