// @ts-check
/// <reference lib="dom" />

// The mouse, the wheel and fingers on the workbench's picture.
import { send } from "./live.js";
import { sketch, squareAt } from "./sketchpad.js";

/** A pinch zooms one stop for each such change in the fingers' distance. */
const PINCH_RATIO = 1.3;

/** A touchpad turns the wheel a few pixels at a time. This many make one stop. */
const WHEEL_PIXELS = 50;

export const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));

/** The pointers that are down, where each was last seen. @type {Map<number, PointerEvent>} */
const pointers = new Map();
let drawing = false;
let pinchedFrom = 0;
let wheeled = 0;

// Gestures outrun the server. What they ask for adds up here, and goes out one command at a time.
const owed = { x: 0, y: 0, stops: 0, at: { clientX: 0, clientY: 0 } };
let paying = false;

/**
 * The next command that is owed, if there is one.
 * @returns {Record<string, string> | undefined}
 */
function takeOwed() {
  const cellSize = Number(stage.dataset.cellSize);
  const [x, y] = [Math.trunc(owed.x / cellSize), Math.trunc(owed.y / cellSize)];
  if (x || y) {
    owed.x -= x * cellSize;
    owed.y -= y * cellSize;
    return { do: "pan", by: `${x},${y}` };
  }
  if (!owed.stops) return undefined;
  const inward = owed.stops > 0;
  owed.stops -= Math.sign(owed.stops);
  const { left, top } = stage.getBoundingClientRect();
  const at = [owed.at.clientX - left, owed.at.clientY - top].map(Math.round);
  return { do: inward ? "in" : "out", focus: squareAt(owed.at).join(), at: at.join() };
}

async function pay() {
  if (paying) return;
  paying = true;
  for (let command; (command = takeOwed());) await send(command);
  paying = false;
}

/**
 * Looks so many pixels further right and down: by scrolling while the stage can, and then by panning.
 * @param {number} x
 * @param {number} y
 */
function move(x, y) {
  const { scrollLeft, scrollTop } = stage;
  stage.scrollBy(x, y);
  if (stage.scrollLeft === scrollLeft) owed.x += x;
  if (stage.scrollTop === scrollTop) owed.y += y;
  pay();
}

/**
 * @param {number} stops Inward, if positive.
 * @param {{ clientX: number, clientY: number }} at The point that stays put.
 */
function zoom(stops, at) {
  owed.stops += stops;
  owed.at = at;
  pay();
}

/** The middle of the pointers that are down, and the distance between the first two. */
function grip() {
  const [a, b = a] = pointers.values();
  return {
    clientX: (a.clientX + b.clientX) / 2,
    clientY: (a.clientY + b.clientY) / 2,
    spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
  };
}

/**
 * Whether the picture is larger than the stage.
 * @returns {boolean}
 */
export function scrolls() {
  return stage.scrollWidth > stage.clientWidth || stage.scrollHeight > stage.clientHeight;
}

stage.addEventListener("pointerdown", (event) => {
  const onPicture = event.target instanceof Element && event.target.closest(".sketchpad");
  if (event.button > 1 || !onPicture && scrolls()) return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  pinchedFrom = grip().spread;
  // With the panel folded, Undo is out of sight, so nothing is drawn.
  drawing = Boolean(onPicture) && stage.matches("[data-tool=draw]:has(~ #panel[open])") &&
    pointers.size === 1 && event.button === 0 && !event.shiftKey;
  if (drawing) sketch(event);
});

stage.addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, event);
  if (drawing) return;
  const now = grip();
  move(before.clientX - now.clientX, before.clientY - now.clientY);
  const stops = Math.trunc(Math.log(now.spread / pinchedFrom) / Math.log(PINCH_RATIO));
  if (!stops || !Number.isFinite(stops)) return;
  pinchedFrom = now.spread;
  zoom(stops, now);
});

stage.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId));
stage.addEventListener("dragstart", (event) => event.preventDefault());

// A picture that scrolls keeps the plain wheel for that. A touchpad's pinch comes with Ctrl.
stage.addEventListener("wheel", (event) => {
  if (scrolls() && !event.ctrlKey) return;
  event.preventDefault();
  wheeled += event.deltaY * (event.ctrlKey || event.deltaMode ? 5 : 1);
  if (Math.abs(wheeled) < WHEEL_PIXELS && !event.deltaMode) return;
  zoom(-Math.sign(wheeled), event);
  wheeled = 0;
}, { passive: false });
