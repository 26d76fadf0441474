package discord

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/bwmarrin/discordgo"

	"xiangqibot/bot/internal/chat"
)

var attachmentHosts = []string{"cdn.discordapp.com", "media.discordapp.net", "images-ext-1.discordapp.net", "images-ext-2.discordapp.net"}

func (c *client) attachment(file *discordgo.MessageAttachment) *chat.Attachment {
	if file == nil {
		return nil
	}
	open := func(ctx context.Context) (io.ReadCloser, error) { return c.download(ctx, file.URL) }
	return &chat.Attachment{Name: file.Filename, Size: int64(file.Size), Open: open}
}

// download fetches an attachment. Its address is signed, so no token goes with it.
func (c *client) download(ctx context.Context, address string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !c.servesAttachments(request.URL) {
		return nil, errors.New("download: the file is not on Discord's servers")
	}
	request.Header.Set("User-Agent", userAgent)
	return chat.Download(c.http, request)
}

func (c *client) servesAttachments(u *url.URL) bool {
	return u.Scheme == "https" && slices.Contains(attachmentHosts, u.Host) ||
		u.Scheme == c.base.Scheme && u.Host == c.base.Host
}
