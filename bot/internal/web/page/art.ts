// The board's look, which follows that of the pictures in the chat.
import { svg } from "./dom";
import { LETTERS, sideOf } from "./placing";
import type { Arrow, Board } from "./wire";

export const CELL = 100;
export const VIEW_BOX = "-50 -74 900 1048";
const RADIUS = 45;

export interface Spot {
  x: number;
  y: number;
}

const path = (className: string, ...parts: (string | number)[]) => svg("path", { class: className, d: parts.join(" ") });
const range = (length: number) => Array.from({ length }, (_, i) => i);

/** The empty board, which is the same from either side. */
export function grid(): SVGElement[] {
  const lines = [
    ...range(10).flatMap((row) => ["M0", row * CELL, "h800"]),
    ...range(9).flatMap((column) => ["M", column * CELL, column % 8 ? "0v400m0 100v400" : "0v900"]),
    "M300 0l200 200m0-200L300 200M300 700l200 200m0-200L300 900",
  ];
  const cannons = [1, 7].flatMap((x) => [2, 7].map((y) => ({ x, y })));
  const pawns = [0, 2, 4, 6, 8].flatMap((x) => [3, 6].map((y) => ({ x, y })));
  for (const { x, y } of [...cannons, ...pawns]) {
    for (const dx of [-1, 1].filter((dx) => x + dx >= 0 && x + dx <= 8)) {
      for (const dy of [-1, 1]) lines.push("M", x * CELL + dx * 22, y * CELL + dy * 7, "h", -dx * 15, "v", dy * 15);
    }
  }
  return [svg("rect", { class: "wood", x: -9, y: -9, width: 818, height: 918 }), path("lines", ...lines)];
}

export function labels({ coordinates, glyphs }: Board, flipped: boolean): SVGElement[] {
  const text = (className: string, x: number, y: number, words: string) => svg("text", { class: className, x, y }, words);
  const river = ["楚", "河", glyphs.includes("馬") ? "漢" : "汉", "界"];
  const drawn = [150, 250, 550, 650].map((x, i) => text("river", x, 450, river[i] ?? ""));
  for (const column of range(9)) {
    const file = flipped ? 8 - column : column;
    const letter = "abcdefghi".charAt(file);
    // Each side counts from its own right hand.
    const red = { points: letter, digits: String(9 - file), chinese: "九八七六五四三二一".charAt(file) }[coordinates];
    drawn.push(
      text(`label ${coordinates} red`, column * CELL, flipped ? -60 : 960, red),
      text("label", column * CELL, flipped ? 960 : -60, coordinates === "points" ? letter : String(file + 1)),
    );
  }
  if (coordinates === "points") {
    drawn.push(...range(10).flatMap((row) => [-32, 832].map((x) => text("label", x, row * CELL, String(flipped ? row : 9 - row)))));
  }
  return drawn;
}

const disc = (x: number, y: number, r: number) => ["M", x - r, y, "a", r, r, "0 1 1 0 .01z"].join(" ");

/** Each kind is a filled shape, lines in its ink, and lines cut out of it. */
const SILHOUETTES: Record<string, [string, string?, string?] | undefined> = {
  k: ["M-20 12-26-13-11-1 0-23 11-1 26-13 20 12zM-21 16h42v8h-42z" + disc(-26, -14, 5) + disc(0, -25, 5) + disc(26, -14, 5)],
  a: ["M0-28Q10-20 23-20C24 6 19 20 0 31-19 20-24 6-23-20Q-10-20 0-28", "", "M-9-10 9 10M9-10-9 10"],
  b: [
    "M-14-2a22 17 0 1 1 0 .01zM-11 0h12v25h-12zM13 0h12v24H13z" + disc(-14, -10, 13.5),
    "M-23-10C-28-2-27 8-23 16",
    "M-3-19C6-12 2 3-9 1M-18-12v.1",
  ],
  n: ["M21 26C27 0 21-20 3-24L-3-33-8-23-15-17-29 2-27 8-19 11-12 4-2 0C-3 10-14 15-15 26z", "", "M-9-12v.1"],
  r: [disc(0, 0, 8), "M0-24V24M-21-12 21 12M21-12-21 12" + disc(0, 0, 26)],
  c: ["M-23.5-8 16-23l-1-2 6-3 8 14-7 4-1-2-34 23z" + disc(-18, 2, 11) + disc(0, 14, 14), "", "M0 14v.1" + disc(0, 14, 16.5)],
  p: ["M-5-8H5L8 8l8 10v6h-32v-6l8-10z" + disc(0, -15, 10.5)],
};

export function piece(letter: string, glyphs: string): SVGGElement {
  const glyph = glyphs.charAt(LETTERS.indexOf(letter));
  const [shape, ink = "", cut = ""] = SILHOUETTES[letter.toLowerCase()] ?? [""];
  const face = glyph
    ? [svg("text", { class: glyph <= "z" ? "glyph latin" : "glyph" }, glyph)]
    : [path("shape", shape), path("ink", ink), path("cut", cut)];
  const body = svg(
    "g",
    { class: "body" },
    svg("circle", { class: "shadow", r: RADIUS, cy: 4 }),
    svg("circle", { class: "disc", r: RADIUS - 2 }),
    ...face,
  );
  return svg("g", { class: `piece ${sideOf(letter)}` }, body);
}

/** A piece on its own, off the board. */
export const token = (letter: string, glyphs: string) => svg("svg", { viewBox: "-50 -50 100 100" }, piece(letter, glyphs));

export const ring = (className: string, { x, y }: Spot, r = RADIUS + 4) => svg("circle", { class: className, cx: x, cy: y, r });

/** Where a piece may go: a dot, or the corners round a piece that it would take. */
export function target(className: string, { x, y }: Spot, occupied: boolean): SVGElement {
  if (!occupied) return ring(`dot ${className}`, { x, y }, 15);
  return path(`corners ${className}`, "M", x, y, "m-46-24v-22h22m48 0h22v22m0 48v22h-22m-48 0h-22v-22");
}

export function arrow({ style, number }: Arrow, start: Spot, end: Spot, occupied: boolean): SVGElement {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  // It stops at the rim of a piece, whose face must stay in view.
  const tip = occupied ? length - 32 : length + 8;
  const along = (distance: number) => ({
    x: start.x + ((end.x - start.x) * distance) / length,
    y: start.y + ((end.y - start.y) * distance) / length,
  });
  const badge = along((38 + tip - 34) / 2);
  return svg(
    "g",
    { class: `arrow ${style}` },
    svg(
      "g",
      { transform: `translate(${start.x} ${start.y}) rotate(${angle})` },
      path("shaft", "M38 0H", tip - 30),
      path("head", "M", tip, "0l-34-24v48z"),
    ),
    number !== undefined && ring("badge", badge, 18),
    number !== undefined && svg("text", { class: "number", ...badge }, String(number)),
  );
}
