// The board on the screen. It draws what it is given, and knows no rules.
import * as art from "./art";
import { html, redraw, replace, svg } from "./dom";
import { at, EMPTY, fileOf, from, POINTS, rankOf, to } from "./placing";
import type { Arrow, Board, Move, Placing, Point } from "./wire";
import { say } from "./words";

export interface Picture {
  board: Board;
  placing: Placing;
  flipped: boolean;
  last: Move | undefined;
  check: Point | undefined;
  /** It is unset while another ply is in view, or a move is on its way. */
  current: boolean;
  arrows: Arrow[];
  queued: Move | undefined;
}

/** A piece that is picked up, and where it may go. A target's value is the name of the move. */
export interface Held {
  point: Point;
  targets: Map<Point, string>;
  queueing: boolean;
}

interface Token {
  letter: string;
  point: Point;
  element: SVGGElement;
}

const labels = svg("g");
const under = svg("g");
const pieces = svg("g");
const arrows = svg("g");
const targets = svg("g");
const drawing = svg("svg", { viewBox: art.VIEW_BOX, "aria-hidden": true }, ...art.grid(), labels, under, pieces, arrows, targets);

export const buttons = new Map(
  POINTS.map((point) => [point, html("button", { type: "button", "data-point": point, tabindex: point === "e0" ? 0 : -1 })]),
);
export const points = html("div", { class: "points", role: "group" });
export const surface = html("div", { class: "board" }, drawing, points);

let flipped = false;
let tokens: Token[] = [];
let lifted: Token | undefined;

function spotOf(point: Point): art.Spot {
  const [file, rank] = [fileOf(point), rankOf(point)];
  return { x: (flipped ? 8 - file : file) * art.CELL, y: (flipped ? rank : 9 - rank) * art.CELL };
}

/** Returns where on the board a place on the screen is. */
export function spotAt({ clientX, clientY }: MouseEvent): art.Spot {
  const box = points.getBoundingClientRect();
  return { x: (((clientX - box.left) / box.width) * 9 - 0.5) * art.CELL, y: (((clientY - box.top) / box.height) * 10 - 0.5) * art.CELL };
}

export function pointAt({ x, y }: art.Spot): Point | undefined {
  const [column, row] = [Math.round(x / art.CELL), Math.round(y / art.CELL)];
  if (column < 0 || column > 8 || row < 0 || row > 9) return undefined;
  return POINTS[flipped ? row * 9 + 8 - column : (9 - row) * 9 + column];
}

export function beside(point: Point, right: number, down: number): Point | undefined {
  const { x, y } = spotOf(point);
  return pointAt({ x: x + right * art.CELL, y: y + down * art.CELL });
}

export function draw(picture: Picture, held: Held | undefined): void {
  const { board, placing, last, check, queued } = picture;
  const { pointed, marks = [], doubts = [] }: Partial<Board> = picture.current ? board : {};
  const occupied = (point: Point) => at(placing, point) !== EMPTY;
  flipped = picture.flipped;
  redraw(labels, [board.coordinates, board.glyphs, flipped], () => art.labels(board, flipped));
  redraw(points, flipped, () => [...buttons].sort(([a], [b]) => readingOrder(a) - readingOrder(b)).map(([, element]) => element));
  if (redraw(pieces, board.glyphs, () => [])) tokens = [];
  arrange(placing, board.glyphs);
  replace(
    under,
    last && art.ring("left", spotOf(from(last)), 16),
    last && art.ring("moved", spotOf(to(last))),
    check && art.ring("check", spotOf(check), 56),
    pointed && !held && art.ring("held", spotOf(pointed)),
    ...doubts.map((point) => art.ring("doubt", spotOf(point))),
    ...(queued ? [from(queued), to(queued)] : []).map((point) => art.ring("queued", spotOf(point))),
    held && art.ring(held.queueing ? "queued" : "held", spotOf(held.point)),
  );
  // The first arrow matters most, so it is drawn last.
  replace(
    arrows,
    ...picture.arrows
      .map((arrow) => art.arrow(arrow, spotOf(from(arrow.move)), spotOf(to(arrow.move)), occupied(to(arrow.move))))
      .reverse(),
  );
  const look = held?.queueing ? "queueing" : "legal";
  replace(targets, ...[...(held?.targets.keys() ?? marks)].map((point) => art.target(look, spotOf(point), occupied(point))));
  points.setAttribute("aria-label", say("board"));
  for (const [point, element] of buttons) {
    const letter = at(placing, point);
    element.setAttribute(
      "aria-label",
      [point, say(letter === EMPTY ? "empty" : letter), held?.targets.get(point)].filter(Boolean).join(", "),
    );
    element.setAttribute("aria-pressed", String(held?.point === point));
    element.classList.toggle("target", held?.targets.has(point) ?? false);
  }
}

function readingOrder(point: Point): number {
  const { x, y } = spotOf(point);
  return y * 9 + x;
}

/** Slides to each point the nearest such piece that has left its own, so that a move is seen to be made. */
function arrange(placing: Placing, glyphs: string): void {
  const spare = tokens.filter((token) => at(placing, token.point) !== token.letter);
  tokens = tokens.filter((token) => !spare.includes(token));
  for (const point of POINTS) {
    const letter = at(placing, point);
    if (letter === EMPTY || tokens.some((token) => token.point === point)) continue;
    const distance = (token: Token) => Math.hypot(fileOf(token.point) - fileOf(point), rankOf(token.point) - rankOf(point));
    const nearest = spare.filter((token) => token.letter === letter).sort((a, b) => distance(a) - distance(b))[0];
    if (nearest) spare.splice(spare.indexOf(nearest), 1);
    const token = nearest ?? { letter, point, element: art.piece(letter, glyphs) };
    token.point = point;
    tokens.push(token);
    if (nearest && nearest !== lifted) raise(token);
    else if (!nearest) pieces.append(token.element);
  }
  for (const token of spare) token.element.remove();
  for (const token of tokens) if (token !== lifted) place(token, spotOf(token.point));
}

function raise({ element }: Token): void {
  pieces.append(element);
  // Reading its box fixes where the slide starts from.
  element.getBoundingClientRect();
}

function place({ element }: Token, { x, y }: art.Spot): void {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

/** Has the piece on a point follow a finger. */
export function drag(point: Point, spot: art.Spot): void {
  if (!lifted && (lifted = tokens.find((token) => token.point === point))) {
    lifted.element.classList.add("lifted");
    raise(lifted);
  }
  if (lifted) place(lifted, spot);
  const over = pointAt(spot);
  for (const [other, element] of buttons) element.classList.toggle("over", other === over);
}

/** Lets it go. The next drawing takes it to its point. */
export function drop(): void {
  lifted?.element.classList.remove("lifted");
  lifted = undefined;
  for (const element of buttons.values()) element.classList.remove("over");
}
