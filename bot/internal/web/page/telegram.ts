// The page as a Mini App. Outside Telegram none of this does anything.

type Receiver = (type: string, data: unknown) => void;

declare global {
  interface Window {
    TelegramWebviewProxy?: { postEvent(type: string, data: string): void };
    Telegram?: { WebView: { receiveEvent: Receiver } };
    TelegramGameProxy?: { receiveEvent: Receiver };
  }
}

interface Theme {
  bg_color?: string;
}

const TELEGRAM_WEB = "https://web.telegram.org";

const [query, fragment] = [new URLSearchParams(location.search), new URLSearchParams(location.hash.slice(1))];
const initData = fragment.get("tgWebAppData");

/** What the bot needs in order to let the member in. */
export const launch =
  initData === null
    ? undefined
    : { initData, start: query.get("start") ?? new URLSearchParams(initData).get("start_param") ?? query.get("tgWebAppStartParam") };

function post(eventType: string, eventData: object = {}): void {
  if (window.TelegramWebviewProxy) window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), TELEGRAM_WEB);
}

function wear({ bg_color: colour }: Theme): void {
  if (!colour || !/^#[\da-f]{6}$/i.test(colour)) return;
  const green = parseInt(colour.slice(3, 5), 16);
  document.documentElement.dataset["theme"] = green < 128 ? "dark" : "light";
  document.documentElement.style.setProperty("--ground", colour);
}

let minimised = false;

/** A Mini App that is minimised may still be visible as far as the browser knows. */
export const outOfView = (): boolean => document.hidden || minimised;

const receiveEvent: Receiver = (type, data) => {
  if (type === "visibility_changed") {
    minimised = !(data as { is_visible: boolean }).is_visible;
    document.dispatchEvent(new Event("visibilitychange"));
  }
  if (type === "theme_changed") wear((data as { theme_params: Theme }).theme_params);
  if (type !== "viewport_changed") return;
  const { height, is_state_stable: stable } = data as { height: number; is_state_stable: boolean };
  if (stable && height > 0) document.documentElement.style.setProperty("--height", `${height}px`);
};

export function greetTelegram(): void {
  if (!launch) return;
  window.Telegram = { WebView: { receiveEvent } };
  window.TelegramGameProxy = { receiveEvent };
  addEventListener("message", ({ origin, data }: MessageEvent<unknown>) => {
    if (origin !== TELEGRAM_WEB || typeof data !== "string") return;
    const { eventType, eventData } = JSON.parse(data) as { eventType: string; eventData: unknown };
    receiveEvent(eventType, eventData);
  });
  wear(JSON.parse(fragment.get("tgWebAppThemeParams") ?? "{}") as Theme);
  post("web_app_expand");
  // Otherwise a piece that is dragged downward closes the app.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  post("web_app_request_viewport");
  post("web_app_ready");
}

/** Reports false outside Telegram. */
export function buzzInTelegram(style: "light" | "medium" | "heavy"): boolean {
  if (launch) post("web_app_trigger_haptic_feedback", { type: "impact", impact_style: style });
  return launch !== undefined;
}
