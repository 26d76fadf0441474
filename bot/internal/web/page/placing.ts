import type { Course, Move, Placing, Point, Side } from "./wire";

export const EMPTY = ".";
export const LETTERS = "KABNRCPkabnrcp";

export const POINTS: Point[] = Array.from({ length: 90 }, (_, i) => "abcdefghi".charAt(i % 9) + String(Math.floor(i / 9)));

export const fileOf = (point: Point): number => point.charCodeAt(0) - "a".charCodeAt(0);
export const rankOf = (point: Point): number => Number(point.charAt(1));
export const from = (move: Move): Point => move.slice(0, 2);
export const to = (move: Move): Point => move.slice(2);
export const opponent = (side: Side): Side => (side === "red" ? "black" : "red");
export const sideOf = (letter: string): Side => (letter < "a" ? "red" : "black");

/** Reports whether some piece might make a move: it is along a line, or two steps at most. */
export function inReach(move: Move): boolean {
  const steps = [fileOf, rankOf].map((of) => Math.abs(of(from(move)) - of(to(move))));
  return Math.min(...steps) === 0 || Math.max(...steps) <= 2;
}

const indexOf = (point: Point): number => rankOf(point) * 9 + fileOf(point);

export const at = (placing: Placing, point: Point): string => placing.charAt(indexOf(point));

export function put(placing: Placing, point: Point, letter: string): Placing {
  return placing.slice(0, indexOf(point)) + letter + placing.slice(indexOf(point) + 1);
}

export function play(placing: Placing, move: Move): Placing {
  return put(put(placing, from(move), EMPTY), to(move), at(placing, from(move)));
}

export function placingAt(course: Course, ply: number): Placing {
  return course.stops.slice(1, ply + 1).reduce((placing, stop) => play(placing, stop.move ?? ""), course.start);
}

/** Returns the opponent's pieces that a side has taken, less those that it has lost of the same kind. */
export function gains(start: Placing, now: Placing, side: Side): string {
  const lost = (letter: string) => start.split(letter).length - now.split(letter).length;
  return Array.from("rncbap", (black) => {
    const [own, other] = side === "red" ? [black.toUpperCase(), black] : [black, black.toUpperCase()];
    return other.repeat(Math.max(lost(other) - lost(own), 0));
  }).join("");
}
