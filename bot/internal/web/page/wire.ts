// What the bot sends. ../wire.go declares the same.

export type Side = "red" | "black";
/** A point is named like "h2", and a move like "h2e2". */
export type Point = string;
export type Move = string;
/** A FEN letter or a dot for each point, from a0 along each rank to i9. */
export type Placing = string;
/** What the bot has offered, signed. It is sent back as it came. */
export type Press = string;

/** An event with no field is a heartbeat. */
export interface Event {
  ticket?: string;
  board?: Board;
  note?: Note;
  /** The board cannot be shown, and this says why. */
  closed?: Note;
  /** The page must call again, to show that it is still there. */
  again?: boolean;
  /** A press has had all its answers. */
  done?: boolean;
}

export interface Note {
  language: string;
  text: string;
  actions?: Action[];
  /** The data is in Base64. */
  file?: { name: string; data: string };
}

export interface Action {
  label: string;
  press?: Press;
  url?: string;
  style?: "primary" | "danger";
}

export interface Board {
  id: string;
  /** Only a board that lasts has one, and is then followed. Any other lies over the one that is. */
  ticket?: string;
  /** Of two with one id, the higher is the newer. */
  sequence: number;
  /** It changes with the position and the actions, and not with the time. */
  version: string;
  /** It says what a move came to, and stands for the board until the version changes. */
  passing?: boolean;

  language: string;
  title?: string;
  text?: string;
  actions?: Action[];
  /** Takes a typed move. */
  typing?: Press;
  /** Takes other words, such as a comment. */
  prompt?: Action;

  /** What is on each piece, in the order KABNRCPkabnrcp. Without any, they are silhouettes. */
  glyphs: string;
  coordinates: "points" | "digits" | "chinese";
  bottom: Side;
  turn: Side;
  placing: Placing;
  check?: Point;
  last?: Move;
  /** A piece that the bot points out, and perhaps where it can go. */
  pointed?: Point;
  marks?: Point[];
  /** Pieces that may have been misread, or cannot stand where they do. */
  doubts?: Point[];
  arrows?: Arrow[];

  /** The legal moves, if the viewer may make one. */
  moves?: { move: Move; name: string; press: Press }[];
  /** Takes any other move, and says why it is illegal. */
  explaining?: Press;
  /** The moves that a player may queue. */
  queue?: Move[];
  /** Takes "h2e2" to move any piece, "h2C" to put one and "h2." to take one away. */
  editing?: Press;
  course?: Course;
}

export interface Arrow {
  move: Move;
  style: "best" | "alternative" | "mistake";
  number?: number;
}

export interface Course {
  start: Placing;
  first: Side;
  ply: number;
  /** One for the start, and one for each move. */
  stops: Stop[];
  players?: Record<Side, Player>;
  ticking?: boolean;
}

export interface Stop {
  move?: Move;
  name?: string;
  sign?: string;
  /** Set if the move is one of the mistakes that the viewer is led through. */
  erred?: boolean;
  check?: Point;
  words?: string;
  /** Red's, from 0 to 1. */
  chances?: number;
  arrows?: Arrow[];
  actions?: Action[];
  /** Takes the board itself here. */
  go?: Press;
}

export interface Player {
  name: string;
  due?: string;
  /** In milliseconds. */
  clock?: number;
}
