// What the page knows and has asked for. The screen is drawn from this alone.
import { call, Denied, Follower, pause } from "./link";
import { at, EMPTY, from, play, placingAt, put, sideOf, to } from "./placing";
import type { Action, Board, Event, Move, Note, Placing, Point, Press } from "./wire";
import { say, speak } from "./words";

export interface Screen {
  draw(): void;
  note(note: Omit<Note, "language">): void;
  /** A question that is open may no longer hold. */
  changed(): void;
  remember(ticket: string): void;
}

export class Visit {
  /** The board that is followed, and when it came. */
  board: Board | undefined;
  received = 0;
  /** An answer that lies over it, such as a hint or an analysis. */
  over: Board | undefined;
  /** Why there is no board. */
  closed: Omit<Note, "language"> | undefined;
  trouble: string | undefined;
  /** The ply in view, where it is not the board's own. */
  looking: number | undefined;
  /** A move that is shown as made while the bot is asked. */
  sent: { move: Move; placing: Placing } | undefined;
  /** A move that is to be made at one ply, and at no other. */
  queued: { move: Move; ply: number } | undefined;
  /** The presses that wait for their answers. */
  pressing = 0;

  private pressed: Press | undefined;
  private stepping = false;
  /** Edits are sent in turn, and all are shown at once. */
  private edits = Promise.resolve();
  private edited: { placing: Placing } | undefined;
  private readonly follower = new Follower({
    event: (event) => this.receive(event, false),
    trouble: (word) => {
      if (word === this.trouble) return;
      this.trouble = word;
      this.screen.draw();
    },
    expired: () => this.close({ text: say("expired") }),
  });

  constructor(
    private ticket: string,
    private readonly screen: Screen,
  ) {
    this.follower.follow(ticket);
    // By the time that the member is back, they must see the position before they move in it.
    document.addEventListener("visibilitychange", () => (this.queued = undefined));
  }

  private close(why: Omit<Note, "language">): void {
    this.closed = why;
    this.board = this.over = this.trouble = undefined;
    this.screen.draw();
  }

  private receive({ board, note, closed }: Event, answers: boolean): void {
    const language = (board ?? note ?? closed)?.language;
    if (!language) return;
    speak(language);
    if (closed) this.close(closed);
    if (note) this.screen.note(note);
    if (board?.ticket) this.take(board, board.ticket, answers);
    else if (board) this.lay(board);
    this.screen.draw();
  }

  private take(board: Board, ticket: string, answers: boolean): void {
    const old = this.board?.id === board.id ? this.board : undefined;
    if (!answers && this.board && !old) return;
    if (answers || old?.version !== board.version) this.over = undefined;
    if (old && (board.sequence < old.sequence || (old.passing && !answers && old.version === board.version))) return;
    if (answers || board.placing !== old?.placing) this.sent = undefined;
    if (board.placing !== old?.placing) {
      this.screen.changed();
      // An onlooker may go on looking back through a game. Anyone else must see the change.
      const onlooker = old && board.course?.players && !old.queue && board.course.stops[this.ply];
      if (!onlooker && !this.stepping) this.looking = undefined;
    }
    if (!old) this.looking = undefined;
    if (!old || !board.queue) this.queued = undefined;
    [this.board, this.received, this.closed, this.ticket] = [board, performance.now(), undefined, ticket];
    this.screen.remember(ticket);
    this.follower.follow(ticket);
    if (this.queued && board.moves && !this.sent) {
      const { move, ply } = this.queued;
      this.queued = undefined;
      if (board.course?.ply === ply) this.move(move);
    }
  }

  /** An answer that adds nothing to the picture is only a question. */
  private lay(answer: Board): void {
    if (answer.placing === this.board?.placing && !answer.arrows && !answer.moves) this.screen.note({ text: answer.text ?? "", ...answer });
    else [this.over, this.closed] = [answer, undefined];
  }

  /** Reports whether the answer was a board. With insist it tries until the bot is reached, while that holds. */
  private async send(action: Press, text = "", insist?: () => boolean): Promise<boolean> {
    const asked = this.board?.version;
    const got = { board: false, done: false };
    const onEvent = (event: Event) => {
      got.board ||= event.board !== undefined;
      got.done ||= event.done === true;
      // A hint that comes after the game has moved on would cover it with an old position.
      if (event.board?.ticket || !event.board || this.board?.version === asked) this.receive(event, true);
    };
    this.pressing++;
    this.screen.draw();
    for (let failures = 0; ; failures++) {
      const failure = await call("press", { ticket: this.ticket, action, text }, onEvent).catch((error: unknown) => error);
      if (got.done) break;
      if (failure instanceof Denied || !insist) {
        this.screen.note({ text: say(failure instanceof Denied ? failure.message : "not-sent") });
        break;
      }
      await pause(failures);
      if (!insist()) break;
    }
    this.pressing--;
    this.screen.draw();
    return got.board;
  }

  /** A second tap that comes before the answer would only be out of date. */
  press({ press }: Action, text = ""): Promise<boolean> {
    return press && !(this.pressed === press && this.pressing > 0) ? this.send((this.pressed = press), text) : Promise.resolve(false);
  }

  /** The board whose pieces can be touched now. */
  get inHand(): Board | undefined {
    if (this.over?.moves) return this.over;
    return this.looking === undefined && (!this.over || this.over.placing === this.board?.placing) ? this.board : undefined;
  }

  get queueing(): boolean {
    return this.inHand?.queue !== undefined && (this.sent !== undefined || !this.inHand.moves);
  }

  /** Returns where the piece on a point may go, with the names of the moves. */
  targets(point: Point): Map<Point, string> {
    const board = this.inHand;
    const offered = this.queueing ? board?.queue?.map((move) => ({ move, name: "" })) : this.sent ? [] : board?.moves;
    const gone = this.sent && from(this.sent.move) === point;
    return new Map(offered?.filter(({ move }) => from(move) === point && !gone).map(({ move, name }) => [to(move), name]));
  }

  /** Reports whether a piece is the viewer's own, on their turn. */
  mayMove(point: Point): boolean {
    const board = this.inHand;
    return board?.moves !== undefined && !this.sent && this.stands(point) && sideOf(at(this.placing, point)) === board.turn;
  }

  explain(move: Move): void {
    const explaining = this.inHand?.explaining;
    if (explaining && this.mayMove(from(move))) void this.send(explaining, move);
  }

  move(move: Move): void {
    const board = this.inHand;
    const press = board?.moves?.find((legal) => legal.move === move)?.press;
    if (this.queueing) this.queued = { move, ply: this.ply + (this.sent ? 2 : 1) };
    if (this.queueing || !board || !press) return;
    const sent = (this.sent = { move, placing: play(board.placing, move) });
    // A move in a course names its position, so it counts once however often it is sent. A wrong try at an exercise would count again.
    void this.send(press, "", board.course && (() => this.sent === sent)).then((answered) => {
      const ply = board.course?.ply;
      const played = ply === undefined || this.over !== undefined || this.board?.course?.stops[ply + 1]?.move === move;
      if (!played && (answered || this.sent !== sent)) this.screen.note({ text: say("crossed") });
      if (this.sent === sent) this.sent = this.queued = undefined;
      this.screen.draw();
    });
  }

  /** Takes a move, or a point and what is to stand on it. */
  edit(change: string): void {
    const before = this.placing;
    const sent = { placing: change.length === 4 ? play(before, change) : put(before, from(change), change.charAt(2)) };
    this.edited = sent;
    this.edits = this.edits.then(async () => {
      if (this.board?.editing) await this.send(this.board.editing, change);
      if (this.edited === sent) this.edited = undefined;
      this.screen.draw();
    });
  }

  get ply(): number {
    return this.looking ?? this.board?.course?.ply ?? 0;
  }

  get placing(): Placing {
    const course = this.board?.course;
    if (this.looking !== undefined && course && !this.over) return placingAt(course, this.looking);
    return (this.edited ?? this.sent ?? this.over ?? this.board)?.placing ?? "";
  }

  stands(point: Point): boolean {
    return at(this.placing, point) !== EMPTY;
  }

  look(ply: number): void {
    const course = this.board?.course;
    if (!course?.stops[ply]) return;
    [this.looking, this.over] = [ply === course.ply && !this.stepping ? undefined : ply, undefined];
    this.screen.draw();
    if (course.stops[ply].go && !this.stepping) void this.step();
  }

  /** Takes a study to the ply in view. However fast the taps come, one step is under way at a time. */
  private async step(): Promise<void> {
    this.stepping = true;
    for (let reached; this.looking !== undefined && this.looking !== reached;) {
      reached = this.looking;
      const go = this.board?.course?.stops[reached]?.go;
      if (!go || !(await this.send(go))) break;
    }
    [this.stepping, this.looking] = [false, undefined];
    this.screen.draw();
  }
}
