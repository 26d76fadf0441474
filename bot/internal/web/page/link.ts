// Calls to the bot.
import { outOfView } from "./telegram";
import type { Event } from "./wire";

/** The bot's heartbeat comes every ten seconds, so a longer silence is a dead link. */
const SILENCE = 15_000;
const LONGEST_PAUSE = 3000;

/** The bot, and not a proxy or the network, has said no. The message is the word that says why. */
export class Denied extends Error {}

const DENIALS: Record<number, string | undefined> = { 401: "expired", 403: "not-yours", 413: "too-long", 429: "too-many" };

/** Hands on each event of a call, until it ends. */
export async function call(name: string, body: object, onEvent: (event: Event) => void, stop = new AbortController()): Promise<void> {
  const giveUp = () => stop.abort();
  let silence = setTimeout(giveUp, SILENCE);
  try {
    const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(body), signal: stop.signal });
    const denial = DENIALS[response.status];
    if (denial) throw new Denied(denial);
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
    let unread = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(giveUp, SILENCE);
      const events = (unread + decoder.decode(part.value, { stream: true })).split("\n\n");
      unread = events.pop() ?? "";
      for (const event of events) onEvent(JSON.parse(event.slice("data: ".length)) as Event);
    }
  } finally {
    clearTimeout(silence);
  }
}

/** Waits longer after each failure, and not as long as every other page does. */
export function pause(failures: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.min(200 * 2 ** failures, LONGEST_PAUSE) * (0.5 + Math.random() / 2)));
}

export interface Listener {
  event(event: Event): void;
  /** The word for why the board is out of reach for now, or nothing once it is back. */
  trouble(word: string | undefined): void;
  expired(): void;
}

/** Follows one board for as long as the page is in view, whatever becomes of the connection. */
export class Follower {
  private ticket: string | undefined;
  /** Each is kept until the next has been answered, so that the bot never sees the page leave. */
  private calls: AbortController[] = [];

  constructor(private readonly listener: Listener) {
    const restart = () => {
      this.hangUp(0);
      void this.connect(0);
    };
    document.addEventListener("visibilitychange", restart);
    addEventListener("online", restart);
    addEventListener("offline", restart);
  }

  follow(ticket: string | undefined): void {
    if (ticket === this.ticket) return;
    this.ticket = ticket;
    this.hangUp(0);
    void this.connect(0);
  }

  private hangUp(keep: number): void {
    for (const old of this.calls.splice(0, this.calls.length - keep)) old.abort();
  }

  private async connect(failures: number): Promise<void> {
    // Out of view, the member is not on the page, and the chat must tell them of their turn.
    if (!this.ticket || outOfView()) return;
    const stop = new AbortController();
    const current = () => this.calls[this.calls.length - 1] === stop;
    this.calls.push(stop);
    const onEvent = (event: Event) => {
      if (current()) {
        failures = 0;
        this.hangUp(1);
        this.listener.trouble(undefined);
        if (event.again) void this.connect(0);
      }
      this.listener.event(event);
    };
    const failure = await call("follow", { ticket: this.ticket }, onEvent, stop).catch((error: unknown) => error);
    const word = failure instanceof Denied ? failure.message : "offline";
    if (!current()) return;
    if (word === "expired") {
      this.listener.expired();
      return;
    }
    this.listener.trouble(word);
    await pause(failures);
    if (current()) await this.connect(failures + 1);
  }
}
