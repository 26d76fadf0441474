type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string | undefined | false;

/** Strings become text nodes, so nobody's words are ever read as markup. */
function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  return replace(element, ...children);
}

export function replace<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...children: Child[]) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onPress: () => void, ...children: Child[]) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onPress);
  return element;
}

const drawnFrom = new WeakMap<Element, string>();

/** Refills an element only if what it shows has changed, so that it keeps a finger and the focus. */
export function redraw(element: Element, from: unknown, draw: () => Child[]): boolean {
  const key = JSON.stringify(from ?? null);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  replace(element, ...draw());
  return true;
}

/** A browser may forbid storage, as some do in a frame. The page then just forgets. */
export function stored(kind: "localStorage" | "sessionStorage", key: string, value?: string): string | undefined {
  try {
    if (value !== undefined) window[kind].setItem(key, value);
    return window[kind].getItem(key) ?? undefined;
  } catch {
    return value;
  }
}
