// What lies over the board for a moment: a few words, a question, a file or a line to type.
import { button, html, replace } from "./dom";
import type { Action, Note } from "./wire";
import { say } from "./words";

const TOAST_LIFE = 4000;

export const toast = html("div", { class: "toast", role: "alert" });
export const sheet = html("dialog", { class: "sheet" });

let fading = 0;
let offeredFile = "";

export function tell(words: string): void {
  toast.textContent = words;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), TOAST_LIFE + 30 * words.length);
}

export function closeSheet(): void {
  sheet.close();
}

sheet.addEventListener("click", ({ target }) => {
  if (target === sheet) closeSheet();
});

export function openSheet(...children: (Node | false | undefined)[]): void {
  const close = button({ class: "close", "aria-label": say("close") }, closeSheet, "✕");
  replace(sheet, html("div", {}, ...children, close));
  if (!sheet.open) sheet.showModal();
}

export function actionButtons(actions: Action[], press: (action: Action) => void): HTMLElement[] {
  return actions.map((action) => {
    const attributes = { class: `action ${action.style ?? ""}` };
    if (action.url) return html("a", { ...attributes, href: action.url, target: "_blank", rel: "noopener" }, action.label);
    const onPress = () => {
      closeSheet();
      press(action);
    };
    return button(attributes, onPress, action.label);
  });
}

export function showNote({ text, actions = [], file }: Omit<Note, "language">, press: (action: Action) => void): void {
  if (actions.length === 0 && !file) {
    tell(text);
    return;
  }
  const buttons = actionButtons(actions, press);
  let contents: HTMLElement | undefined;
  if (file) {
    const bytes = Uint8Array.from(atob(file.data), (byte) => byte.charCodeAt(0));
    URL.revokeObjectURL(offeredFile);
    offeredFile = URL.createObjectURL(new Blob([bytes]));
    buttons.push(html("a", { class: "action primary", href: offeredFile, download: file.name }, say("save")));
    // Telegram's apps save no file from a page, but text can be copied anywhere.
    if (file.name.endsWith(".pgn"))
      contents = html("textarea", { readonly: true, rows: 6, "aria-label": file.name }, new TextDecoder().decode(bytes));
  }
  openSheet(html("p", { tabindex: -1, autofocus: true }, text), contents, html("div", { class: "actions" }, ...buttons));
}

/** Asks for some words. They are offered again unless send reports that they were taken. */
export function askFor(label: string, send: (typed: string) => Promise<boolean>): void {
  const input = html("input", {
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    autocapitalize: "off",
    enterkeyhint: "send",
  });
  const form = html("form", {}, input, html("button", { class: "action primary" }, say("send")));
  input.value = unsent.get(label) ?? "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closeSheet();
    unsent.set(label, input.value);
    if (input.value.trim()) void send(input.value).then((taken) => taken && unsent.delete(label));
  });
  openSheet(html("p", {}, label), form);
  input.focus();
}

const unsent = new Map<string, string>();
