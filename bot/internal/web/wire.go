package web

import "xiangqibot/bot/internal/chat"

// These are what the page is sent. page/wire.ts declares the same for it, and says what each field means.

type event struct {
	Ticket string `json:"ticket,omitempty"`
	Board  *board `json:"board,omitempty"`
	Note   *note  `json:"note,omitempty"`
	Closed *note  `json:"closed,omitempty"`
	Again  bool   `json:"again,omitempty"`
	Done   bool   `json:"done,omitempty"`
}

type note struct {
	Language chat.Language `json:"language"`
	Text     string        `json:"text"`
	Actions  []action      `json:"actions,omitempty"`
	File     *file         `json:"file,omitempty"`
}

type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type action struct {
	Label string `json:"label"`
	Press string `json:"press,omitempty"`
	URL   string `json:"url,omitempty"`
	Style string `json:"style,omitempty"`
}

type board struct {
	ID       string `json:"id"`
	Ticket   string `json:"ticket,omitempty"`
	Sequence int64  `json:"sequence"`
	Version  string `json:"version"`
	Passing  bool   `json:"passing,omitempty"`

	Language chat.Language `json:"language"`
	Title    string        `json:"title,omitempty"`
	Text     string        `json:"text,omitempty"`
	Actions  []action      `json:"actions,omitempty"`
	Typing   string        `json:"typing,omitempty"`
	Prompt   *action       `json:"prompt,omitempty"`

	Glyphs      string   `json:"glyphs"`
	Coordinates string   `json:"coordinates"`
	Bottom      string   `json:"bottom"`
	Turn        string   `json:"turn"`
	Placing     string   `json:"placing"`
	Check       string   `json:"check,omitempty"`
	Last        string   `json:"last,omitempty"`
	Pointed     string   `json:"pointed,omitempty"`
	Marks       []string `json:"marks,omitempty"`
	Doubts      []string `json:"doubts,omitempty"`
	Arrows      []arrow  `json:"arrows,omitempty"`

	Moves      []move   `json:"moves,omitempty"`
	Queue      []string `json:"queue,omitempty"`
	Editing    string   `json:"editing,omitempty"`
	Explaining string   `json:"explaining,omitempty"`
	Course     *course  `json:"course,omitempty"`
}

type arrow struct {
	Move   string `json:"move"`
	Style  string `json:"style"`
	Number int    `json:"number,omitempty"`
}

type move struct {
	Move  string `json:"move"`
	Name  string `json:"name"`
	Press string `json:"press"`
}

type course struct {
	Start   string            `json:"start"`
	First   string            `json:"first"`
	Ply     int               `json:"ply"`
	Stops   []stop            `json:"stops"`
	Players map[string]player `json:"players,omitempty"`
	Ticking bool              `json:"ticking,omitempty"`
}

type stop struct {
	Move    string   `json:"move,omitempty"`
	Name    string   `json:"name,omitempty"`
	Sign    string   `json:"sign,omitempty"`
	Erred   bool     `json:"erred,omitempty"`
	Check   string   `json:"check,omitempty"`
	Words   string   `json:"words,omitempty"`
	Chances *float64 `json:"chances,omitempty"`
	Arrows  []arrow  `json:"arrows,omitempty"`
	Actions []action `json:"actions,omitempty"`
	Go      string   `json:"go,omitempty"`
}

type player struct {
	Name  string `json:"name"`
	Due   string `json:"due,omitempty"`
	Clock *int64 `json:"clock,omitempty"`
}
