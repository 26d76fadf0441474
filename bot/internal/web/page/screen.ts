// Puts the page together, and draws a visit on it.
import { token } from "./art";
import { drawGraph, drawList, graph, list, listenToGraph, nextMistake } from "./course";
import { button, html, redraw, replace, svg } from "./dom";
import { listen } from "./hand";
import { at, EMPTY, gains, inReach, LETTERS, opponent, to } from "./placing";
import { Bar } from "./players";
import { actionButtons, askFor, closeSheet, openSheet, sheet, showNote, toast } from "./sheet";
import { signal, sounds, toggleSound } from "./sound";
import { draw as drawSurface, surface, type Picture } from "./surface";
import { Visit } from "./visit";
import type { Action, Board, Point } from "./wire";
import { say } from "./words";

const bars = { top: new Bar("top"), bottom: new Bar("bottom") };
const title = html("h1");
const palette = html("div", { class: "palette" });
const words = html("p", { class: "words", "aria-live": "polite" });
const actions = html("div", { class: "actions" });
const tools = html("div", { class: "tools" });
const steps = html("div", { class: "steps" });
const trouble = html("div", { class: "trouble", role: "alert" });
const spoken = html("div", { class: "spoken", "aria-live": "polite" });
const panel = html("section", { class: "panel" }, words, actions);
const main = html("main", {}, title, bars.top.element, surface, bars.bottom.element, graph, palette, panel, tools, list, steps);

const ICONS = {
  more: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  remove: "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13",
};

const icon = (name: keyof typeof ICONS) => svg("svg", { class: "icon", viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] }));
const tool = (name: keyof typeof ICONS, onPress: () => void) => button({ "aria-label": say(name), "data-tool": name }, onPress, icon(name));

function markOverflow(): void {
  actions.classList.toggle("more-right", actions.scrollLeft + actions.clientWidth < actions.scrollWidth - 1);
  words.classList.toggle("more-below", words.scrollTop + words.clientHeight < words.scrollHeight - 2);
}

for (const scrolling of [actions, words]) scrolling.addEventListener("scroll", markOverflow);

/** Shows some words, and perhaps a way on, in place of the board. */
export function showOnly(text: string, ...buttons: HTMLElement[]): void {
  replace(document.body, html("div", { class: "alone" }, html("p", {}, text), html("div", { class: "actions" }, ...buttons)), toast, sheet);
}

export class Page {
  private readonly visit: Visit;
  private held: Point | undefined;
  /** The piece, or the dot for none, that a tap puts on a point of the editor. */
  private brush: string | undefined;
  /** The id of the board that the viewer has turned round. */
  private turned: string | undefined;
  private drawn: Picture | undefined;
  private offered: () => (HTMLElement | undefined)[] = () => [];

  constructor(ticket: string, remember: (ticket: string) => void) {
    this.visit = new Visit(ticket, {
      draw: this.draw,
      note: (note) => showNote(note, this.press),
      changed: () => {
        if (!sheet.querySelector("input")) closeSheet();
      },
      remember,
    });
    listen({ held: () => this.held, touch: this.touch, release: this.release, putDown: this.putDown });
    listenToGraph(this.look);
    addEventListener("keydown", (event) => {
      const ply = { ArrowLeft: this.visit.ply - 1, ArrowRight: this.visit.ply + 1, Home: 0, End: this.plies }[event.key];
      if (ply !== undefined && !event.defaultPrevented && !sheet.open) this.look(ply);
    });
  }

  private get plies(): number {
    return (this.visit.board?.course?.stops.length ?? 1) - 1;
  }

  private readonly press = (action: Action) => void this.visit.press(action);

  private readonly look = (ply: number) => {
    this.held = undefined;
    this.visit.look(ply);
  };

  private canHold(point: Point): boolean {
    const { visit } = this;
    return visit.inHand?.editing ? visit.stands(point) : visit.mayMove(point) || visit.targets(point).size > 0;
  }

  private readonly touch = (point: Point) => {
    const { visit, brush } = this;
    const held = this.held ?? visit.inHand?.pointed;
    const editing = visit.inHand?.editing;
    [this.held, visit.queued] = [undefined, undefined];
    if (editing && brush) visit.edit(point + (at(visit.placing, point) === brush ? EMPTY : brush));
    else if (editing && held) visit.edit(held + point);
    else if (held && visit.targets(held).has(point)) visit.move(held + point);
    else if (this.canHold(point)) this.held = point;
    // A tap far from the piece only lets go of it.
    else if (held && inReach(held + point)) visit.explain(held + point);
    // A player who touches an earlier position wants to be back in the game.
    else if (visit.board?.queue && visit.looking !== undefined) visit.look(this.plies);
    this.draw();
  };

  private readonly release = (point: Point | undefined) => {
    const { visit, held } = this;
    if (point !== held) this.held = undefined;
    if (held && point !== held && visit.inHand?.editing) visit.edit(held + (point ?? EMPTY));
    else if (held && point && visit.targets(held).has(point)) visit.move(held + point);
    else if (held && point && point !== held) visit.explain(held + point);
    this.draw();
  };

  private readonly putDown = () => {
    this.held = undefined;
    this.draw();
  };

  private readonly draw = () => {
    const { board, over, closed, pressing } = this.visit;
    const shown = over ?? board;
    trouble.textContent = this.visit.trouble ? say(this.visit.trouble) : "";
    if (!shown) {
      showOnly(closed?.text ?? trouble.textContent, ...actionButtons(closed?.actions ?? [], this.press));
      return;
    }
    if (!main.isConnected) replace(document.body, main, trouble, spoken, toast, sheet);
    document.title = board?.title ?? say("name");
    const course = over && !board?.queue ? undefined : board?.course;
    const judged = course?.stops[0]?.chances !== undefined;
    main.dataset["kind"] = course?.players ? "game" : judged ? "review" : shown.editing ? "editor" : "plain";
    main.dataset["moves"] = String(this.visit.inHand?.moves !== undefined && !this.visit.sent);
    main.setAttribute("aria-busy", String(pressing > 0));
    title.textContent = over ? "" : (board?.title ?? "");

    const flipped = (shown.bottom === "black") !== (this.turned === (board?.id ?? ""));
    if (board) this.drawPlayers(board, flipped);
    if (course && judged) drawGraph(course, this.visit.ply);
    if (shown.editing) this.drawPalette(shown);
    this.drawPanel(shown);
    this.drawTools(shown, course !== undefined);
    drawList(course, this.visit.ply, this.look);
    this.drawBoard(shown, flipped);
  };

  private drawBoard(board: Board, flipped: boolean): void {
    const { visit } = this;
    const { placing, sent } = visit;
    const stop = board.course?.stops[visit.ply];
    const away = visit.looking !== undefined && stop;
    const picture: Picture = {
      board,
      placing,
      flipped,
      queued: visit.queued?.move,
      last: sent?.move ?? (away ? stop.move : board.last),
      check: sent ? undefined : away ? stop.check : board.check,
      current: !sent && !away,
      arrows: sent ? [] : (stop?.arrows ?? (away ? [] : (board.arrows ?? []))),
    };
    if (this.held && !this.canHold(this.held)) this.held = undefined;
    drawSurface(
      picture,
      this.held === undefined ? undefined : { point: this.held, targets: visit.targets(this.held), queueing: visit.queueing },
    );

    const before = this.drawn;
    this.drawn = picture;
    spoken.textContent = stop?.name ?? "";
    if (!before || !picture.last) return;
    if (picture.check && picture.check !== before.check) signal("check");
    else if (placing !== before.placing) signal(at(before.placing, to(picture.last)) === EMPTY || away ? "move" : "capture");
  }

  private drawPlayers({ course, turn, queue, moves, glyphs, check }: Board, flipped: boolean): void {
    if (!course?.players) return;
    const { sent, queued, received } = this.visit;
    const bottom = flipped ? "black" : "red";
    const own = queue && (moves ? turn : opponent(turn));
    const due = check ? "in-check" : "your-move";
    const remark = say(queued ? "queued" : moves && !sent ? due : "may-queue");
    for (const [bar, side] of [[bars.bottom, bottom] as const, [bars.top, opponent(bottom)] as const]) {
      const player = course.players[side];
      const toMove = side === turn && (queue !== undefined || player.clock !== undefined || player.due !== undefined);
      bar.showGains(gains(course.start, this.visit.placing, side), glyphs);
      bar.show(side, player, toMove, side === turn && course.ticking ? received : undefined, side === own ? remark : "");
    }
  }

  private drawPalette({ glyphs, language }: Board): void {
    const choice = (letter: string, picture: SVGElement) => {
      const onPress = () => {
        const { held } = this;
        [this.held, this.brush] = [undefined, held || this.brush === letter ? undefined : letter];
        if (held) this.visit.edit(held + letter);
        this.draw();
      };
      return button({ "data-piece": letter, "aria-label": say(letter === EMPTY ? "remove" : letter) }, onPress, picture);
    };
    const pieces = () => Array.from(LETTERS, (letter) => choice(letter, token(letter, glyphs)));
    redraw(palette, [glyphs, language], () => [...pieces(), choice(EMPTY, icon("remove"))]);
    for (const each of palette.querySelectorAll("button")) each.setAttribute("aria-pressed", String(each.dataset["piece"] === this.brush));
  }

  private drawPanel(board: Board): void {
    const stop = board.course?.stops[this.visit.ply];
    const away = this.visit.looking !== undefined && stop && !stop.go;
    const text = away ? (stop.words ?? (board.queue ? board.text : "")) : (board.text ?? stop?.words);
    // An exercise says what a move came to after its task.
    if (redraw(words, text, () => [text])) words.scrollTop = board.passing && board.id === this.drawn?.board.id ? words.scrollHeight : 0;
    const offered = (away ? stop.actions : undefined) ?? board.actions ?? [];
    const mistake = nextMistake(board.course, this.visit.ply);
    const toMistake = () => mistake && button({ class: "action" }, () => this.look(mistake.ply), say(mistake.word));
    this.offered = () => [toMistake(), ...actionButtons(offered, this.press), board.prompt && this.asker(board.prompt)];
    if (redraw(actions, [offered, board.prompt, mistake], this.offered)) actions.scrollLeft = 0;
    markOverflow();
  }

  private asker(prompt: Action): HTMLElement {
    const ask = () => askFor(prompt.label, (typed) => this.visit.press(prompt, typed));
    return button({ class: "action" }, ask, prompt.label);
  }

  private drawTools(board: Board, stepped: boolean): void {
    const { visit } = this;
    const returns = visit.over !== undefined && visit.board !== undefined;
    const goBack = () => {
      visit.over = undefined;
      this.draw();
    };
    redraw(tools, board.language, () => [tool("more", this.showMenu)]);
    main.dataset["foot"] = String(returns || stepped);
    const stepper = (name: "previous" | "next", by: number) => tool(name, () => this.look(visit.ply + by));
    redraw(steps, [board.language, returns, stepped], () =>
      returns ? [tool("close", goBack)] : stepped ? [stepper("previous", -1), stepper("next", 1)] : [],
    );
    const [previous, next] = steps.querySelectorAll("button");
    previous?.setAttribute("aria-disabled", String(!returns && visit.ply === 0));
    next?.setAttribute("aria-disabled", String(visit.ply === this.plies));
  }

  private readonly showMenu = () => {
    const entry = (label: string, onPress: () => void, pressed?: boolean) => {
      const choose = () => {
        closeSheet();
        onPress();
        this.draw();
      };
      return button({ class: "action", "aria-pressed": pressed === undefined ? undefined : String(pressed) }, choose, label);
    };
    const { board, inHand } = this.visit;
    const id = board?.id ?? "";
    const jump = (word: string, ply: number) => entry(say(word), () => this.look(ply));
    const entries = [
      entry(say("flip"), () => (this.turned = this.turned === id ? undefined : id)),
      entry(say("sound"), toggleSound, sounds()),
      ...(this.plies > 0 ? [jump("first", 0), jump("last", this.plies)] : []),
      ...(inHand?.typing ? [this.asker({ label: say("type"), press: inHand.typing })] : []),
    ];
    const hidden = actions.scrollWidth > actions.clientWidth ? this.offered() : [];
    openSheet(
      html("p", {}, board?.title ?? say("name")),
      html("div", { class: "menu" }, ...hidden),
      html("div", { class: "menu" }, ...entries),
    );
  };
}
