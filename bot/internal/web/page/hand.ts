// Taps, drags and keys on the board, turned into moves.
import { beside, buttons, drag, drop, pointAt, points, spotAt } from "./surface";
import type { Point } from "./wire";

export interface Table {
  /** The point whose piece is picked up. */
  held(): Point | undefined;
  /** A finger has come down on a point. It moves the held piece there, picks one up, or lets go. */
  touch(point: Point): void;
  /** A piece has been dragged to a point, or off the board. */
  release(point: Point | undefined): void;
  putDown(): void;
}

/** A finger that moves fewer pixels than this has only tapped. */
const TREMOR = 6;

const STEPS: Record<string, [number, number] | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listen(table: Table): void {
  let grip: { start: PointerEvent; point: Point; again: boolean; dragging: boolean } | undefined;

  points.addEventListener("pointerdown", (event) => {
    const point = pointAt(spotAt(event));
    if (!point || !event.isPrimary || event.button !== 0) return;
    const again = table.held() === point;
    if (!again) table.touch(point);
    if (table.held() !== point) return;
    grip = { start: event, point, again, dragging: false };
    points.setPointerCapture(event.pointerId);
  });

  points.addEventListener("pointermove", (event) => {
    if (grip?.start.pointerId !== event.pointerId) return;
    grip.dragging ||= Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY) > TREMOR;
    if (grip.dragging && table.held() === grip.point) drag(grip.point, spotAt(event));
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    points.addEventListener(type, (event) => {
      if (grip?.start.pointerId !== event.pointerId) return;
      const { again, dragging } = grip;
      grip = undefined;
      drop();
      if (type === "pointercancel" || (again && !dragging)) table.putDown();
      else if (dragging) table.release(pointAt(spotAt(event)));
    });
  }

  // Without this a long touch opens a menu, and a quick drag is a fling, which swallows the next tap.
  for (const type of ["contextmenu", "touchmove"]) points.addEventListener(type, (event) => event.preventDefault(), { passive: false });

  for (const [point, element] of buttons) {
    // A key or a screen reader clicks without a pointer.
    element.addEventListener("click", (event) => {
      if (event.detail > 0) return;
      if (table.held() === point) table.putDown();
      else table.touch(point);
    });
    element.addEventListener("focus", () => {
      for (const other of buttons.values()) other.tabIndex = other === element ? 0 : -1;
    });
    // A touch leaves the arrow keys to the list of moves.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (event.key === "Escape") table.putDown();
      if (!step) return;
      event.preventDefault();
      buttons.get(beside(point, ...step) ?? point)?.focus();
    });
  }
}
