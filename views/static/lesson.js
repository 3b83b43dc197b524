// @ts-check
/// <reference lib="dom" />

// The lesson's timer is live.js and its drawing sketchpad.js; this joins them to the page.
import { onCommand, restartDelay } from "./live.js";
import { sketch } from "./sketchpad.js";

const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const scroller = /** @type {HTMLElement} */ (board.parentElement);

/** The test cases lie in the middle of a board that is larger than most screens. */
function centre() {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = scroller;
  scroller.scrollTo((scrollWidth - clientWidth) / 2, (scrollHeight - clientHeight) / 2);
}

board.addEventListener("pointerdown", (event) => {
  if (event.isPrimary && event.button === 0 && board.matches(".drawable")) sketch(event);
});

// A new test case is shown unmarked for a whole phase, like any other generation.
onCommand("htmx:config:request", ({ request }) => {
  if (!request.body.has("case")) return;
  restartDelay();
  centre();
});

document.getElementById("fit")?.addEventListener("change", centre);
centre();
