// The bars above and below the board, with each player's name and clock.
import { token } from "./art";
import { html, redraw } from "./dom";
import type { Player, Side } from "./wire";

const LOW = 20_000;

function shown(left: number): string {
  const pad = (n: number) => String(Math.floor(n)).padStart(2, "0");
  const seconds = Math.max(left, 0) / 1000;
  const short = `${pad((seconds / 60) % 60)}:${pad(seconds % 60)}`;
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}:${short}`;
  return seconds < 10 ? `${short}.${Math.floor(seconds * 10) % 10}` : short;
}

export class Bar {
  readonly element: HTMLElement;
  private readonly who = html("div", { class: "who" });
  private readonly gains = html("div", { class: "gains", "aria-hidden": true });
  private readonly clock = html("div", { class: "clock", role: "timer" });
  private timer = 0;

  constructor(edge: "top" | "bottom") {
    this.element = html("div", { class: `player ${edge}` }, this.who, this.gains, this.clock);
  }

  showGains(letters: string, glyphs: string): void {
    redraw(this.gains, [letters, glyphs], () => Array.from(letters, (letter) => token(letter, glyphs)));
  }

  /** since is when a clock that runs stood as the player has it. */
  show(side: Side, { name, due, clock }: Player, toMove: boolean, since: number | undefined, remark: string): void {
    redraw(this.who, [side, name, remark], () => [html("i", { class: side }), html("bdi", {}, name), html("small", {}, remark)]);
    this.element.classList.toggle("to-move", toMove);
    this.clock.classList.toggle("due", clock === undefined);
    clearTimeout(this.timer);
    const tick = () => {
      const left = (clock ?? Infinity) - (since === undefined ? 0 : performance.now() - since);
      this.clock.textContent = clock === undefined ? (due ?? "") : shown(left);
      this.clock.classList.toggle("low", left < LOW);
      if (clock !== undefined && since !== undefined && left > 0) this.timer = setTimeout(tick, (left % (left < 11_000 ? 100 : 1000)) + 1);
    };
    tick();
  }
}
