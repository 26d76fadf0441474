// The touch board. This file finds the ticket that lets the member in.
import { stored } from "./dom";
import { call, Denied, pause } from "./link";
import { Page, showOnly } from "./screen";
import { greetTelegram, launch } from "./telegram";
import { loadWords, say } from "./words";

/** A tab keeps its ticket across a reload. Each launch in Telegram has its own. */
const KEY = `ticket ${launch?.start ?? ""} ${launch?.initData ?? ""}`;

async function findTicket(): Promise<string | undefined> {
  let ticket = stored("sessionStorage", KEY);
  if (launch && !ticket) await call("enter", launch, (event) => (ticket = event.ticket));
  if (launch || !location.hash) return ticket;
  ticket = stored("sessionStorage", KEY, location.hash.slice(1));
  // Whoever copies the address to show a game must not give their moves away with it.
  history.replaceState(null, "", location.pathname);
  return ticket;
}

async function start(failures: number): Promise<void> {
  try {
    await loadWords();
    const ticket = await findTicket();
    if (!ticket) throw new Denied("expired");
    new Page(ticket, (next) => stored("sessionStorage", KEY, next));
  } catch (error) {
    showOnly(say(error instanceof Denied ? error.message : "offline"));
    if (error instanceof Denied && error.message !== "too-many") return;
    await pause(failures);
    await start(failures + 1);
  }
}

// Another link, pasted into the same tab, differs only in its fragment.
addEventListener("hashchange", () => {
  location.reload();
});
const dark = matchMedia("(prefers-color-scheme: dark)");
const wearTheme = () => (document.documentElement.dataset["theme"] = dark.matches ? "dark" : "light");
wearTheme();
// In Telegram the app's own theme counts.
if (!launch) dark.addEventListener("change", wearTheme);
greetTelegram();
void start(0);
