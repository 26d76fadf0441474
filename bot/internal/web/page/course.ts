// The list of moves, and the graph of a review.
import { button, html, redraw, svg } from "./dom";
import type { Course } from "./wire";
import { say } from "./words";

export const list = html("div", { class: "moves", role: "group" });
export const graph = svg("svg", { class: "graph", viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img" });

const JUDGEMENTS: Record<string, string | undefined> = { "??": "blunder", "?": "mistake", "!": "good" };

export function drawList(course: Course | undefined, ply: number, go: (ply: number) => void): void {
  const stops = course?.stops ?? [];
  const skipped = course?.first === "black" ? 1 : 0;
  list.setAttribute("aria-label", say("moves"));
  const refilled = redraw(list, [skipped, stops.map(({ name, sign }) => [name, sign])], () =>
    stops.slice(1).flatMap(({ name, sign = "" }, i) => {
      const onPress = () => go(i + 1);
      const move = button({ class: JUDGEMENTS[sign], tabindex: -1 }, onPress, name, sign);
      const red = (i + skipped) % 2 === 0;
      return [(red || i === 0) && html("span", {}, String(((i + skipped) >> 1) + 1)), !red && i === 0 && html("span", {}, "…"), move];
    }),
  );
  for (const [i, move] of list.querySelectorAll("button").entries()) {
    const [was, is] = [move.getAttribute("aria-current") === "true", i + 1 === ply];
    move.setAttribute("aria-current", String(is));
    if (is && (refilled || !was)) {
      list.scrollTo(
        move.offsetLeft + (move.offsetWidth - list.clientWidth) / 2,
        move.offsetTop + (move.offsetHeight - list.clientHeight) / 2,
      );
    }
  }
}

let plies = 0;

export function drawGraph({ stops }: Course, ply: number): void {
  plies = Math.max(stops.length - 1, 1);
  const x = (i: number) => (i * 1000) / plies;
  const y = (i: number) => 100 - 100 * (stops[i]?.chances ?? 0.5);
  const line = stops.map((_, i) => `${x(i)} ${y(i)}`).join("L");
  graph.setAttribute("aria-label", say("graph"));
  redraw(graph, [line, ply, stops.map(({ sign }) => sign)], () => [
    svg("path", { class: "red", d: `M0 100L${line}V100z` }),
    svg("path", { class: "middle", d: "M0 50H1000" }),
    svg("path", { class: "here", d: `M${x(ply)} 0V100` }),
    ...stops.map(
      ({ sign = "" }, i) => sign.includes("?") && svg("path", { class: `mark ${JUDGEMENTS[sign] ?? ""}`, d: `M${x(i)} ${y(i)}h0.01` }),
    ),
  ]);
}

export function listenToGraph(go: (ply: number) => void): void {
  for (const type of ["pointerdown", "pointermove"] as const) {
    graph.addEventListener(type, ({ clientX, buttons }) => {
      const { left, width } = graph.getBoundingClientRect();
      if (buttons > 0) go(Math.round(((clientX - left) / width) * plies));
    });
  }
}

/** Finds the mistake after a ply. Past the last it goes round to the first, unless that is where it stands. */
export function nextMistake(course: Course | undefined, ply: number): { ply: number; word: string } | undefined {
  const mistakes = course?.stops.flatMap(({ erred }, i) => (erred ? [i] : [])) ?? [];
  const next = mistakes.find((at) => at > ply) ?? mistakes[0];
  if (next === undefined || next === ply) return undefined;
  return { ply: next, word: next > ply ? "next-mistake" : "first-mistake" };
}
