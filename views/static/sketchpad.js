// @ts-check
/// <reference lib="dom" />

// Click-or-drag drawing on the `Sketchpad` of views/sketchpad.tsx.
import { send } from "./live.js";

/** @typedef {[column: number, row: number]} Square */

const overlay = /** @type {SVGSVGElement} */ (document.querySelector("svg#stroke"));
const preview = /** @type {SVGPathElement} */ (overlay.firstElementChild);

/** The strokes that the picture does not show yet. @type {Set<Square[]>} */
const unanswered = new Set();

/**
 * The square of the sheet under a point of the window; it may lie off the sheet.
 * @param {{ clientX: number, clientY: number }} point
 * @returns {Square}
 */
export function squareAt({ clientX, clientY }) {
  const { left, top, width, height } = overlay.getBoundingClientRect();
  const { width: columns, height: rows } = overlay.viewBox.baseVal;
  return [
    Math.floor((clientX - left) / width * columns),
    Math.floor((clientY - top) / height * rows),
  ];
}

function showStrokes() {
  const squares = [...unanswered].flat();
  preview.setAttribute("d", squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""));
}

/**
 * Follows a pointer that has gone down on the sketchpad, and posts its stroke when it lifts. A second
 * finger calls the stroke off.
 * @param {PointerEvent} start
 */
export function sketch(start) {
  const stroke = [squareAt(start)];
  const following = new AbortController();
  const { signal } = following;

  /** A fast pointer skips squares, so each move is a line. @param {PointerEvent} event */
  function extend(event) {
    const [[fromX, fromY], [x, y]] = [stroke[stroke.length - 1], squareAt(event)];
    const length = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
    for (let step = 1; step <= length; step++) {
      const share = step / length;
      stroke.push([
        Math.round(fromX + (x - fromX) * share),
        Math.round(fromY + (y - fromY) * share),
      ]);
    }
    showStrokes();
  }

  /** @param {PointerEvent} event */
  async function finish({ type }) {
    following.abort();
    if (type === "pointerup") await send({ do: "draw", stroke: stroke.join(" ") });
    unanswered.delete(stroke);
    showStrokes();
  }

  unanswered.add(stroke);
  showStrokes();
  document.addEventListener("pointermove", extend, { signal });
  document.addEventListener("pointerup", finish, { signal });
  document.addEventListener("pointercancel", finish, { signal });
  document.addEventListener("pointerdown", finish, { signal, capture: true });
}
