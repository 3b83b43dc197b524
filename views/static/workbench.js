// @ts-check
/// <reference lib="dom" />

// The workbench's keys, and the size of its stage. The server does all the rest.
import { isTyping } from "./base.js";
import { onCommand, send } from "./live.js";
import "./workbench_editor.js";
import "./workbench_files.js";
import { reveal, submit } from "./workbench_panel.js";
import { scrolls, stage } from "./workbench_pointer.js";

/** @type {Record<string, Record<string, string>>} */
const KEYS = {
  " ": { do: "toggle" },
  n: { do: "advance" },
  b: { do: "back" },
  r: { do: "restart" },
  arrowleft: { do: "left" },
  arrowright: { do: "right" },
  arrowup: { do: "up" },
  arrowdown: { do: "down" },
  "+": { do: "in" },
  "=": { do: "in" },
  "-": { do: "out" },
  f: { do: "fit" },
  m: { pen: "move" },
  z: { do: "undo" },
  i: { do: "identify" },
  escape: { do: "cancel" },
};

document.addEventListener("keydown", (event) => {
  const { target, ctrlKey, metaKey } = event;
  const key = event.key?.toLowerCase();
  const isOn = (/** @type {string} */ selector) =>
    target instanceof Element && target.matches(selector);
  if (ctrlKey || metaKey) {
    if (key === "enter" && target instanceof HTMLTextAreaElement) submit(target);
    if (key === "z" && !isOn("input, textarea")) send(KEYS.z);
  }
  if (isTyping(event)) return;
  if (key === " " && isOn("button, summary, input")) return;
  if (key.startsWith("arrow") && target === stage && scrolls()) return;
  if (key === "?") return reveal("keys");
  const command = /^\d$/.test(key) ? { pen: key } : KEYS[key];
  if (!command) return;
  event.preventDefault();
  if (key === "i") reveal("identify");
  send(command);
});

/** Without its scroll bars, which a picture that fits will not need. */
const roomNow = () => [stage.offsetWidth, stage.offsetHeight];

onCommand("htmx:before:request", ({ request }) => request.body.set("room", roomNow().join()));

const picture = /** @type {HTMLElement} */ (document.getElementById("sketchpad"));
let room = roomNow();

// A picture that filled the stage goes on filling it, as the panel folds or the window changes.
new ResizeObserver(() => {
  const spare = [room[0] - picture.offsetWidth, room[1] - picture.offsetHeight];
  const filled = spare.every((pixels) => pixels >= 0 && pixels < Number(stage.dataset.cellSize));
  if (filled && roomNow().join() !== room.join()) refill();
  else room = roomNow();
}).observe(stage, { box: "border-box" });

let refilling = false;

async function refill() {
  if (refilling) return;
  refilling = true;
  while (roomNow().join() !== room.join()) {
    room = roomNow();
    await send({ do: "fill" });
  }
  refilling = false;
}

if ("unfitted" in stage.dataset) send({ do: "show" });
stage.scrollTo(
  (stage.scrollWidth - stage.clientWidth) / 2,
  (stage.scrollHeight - stage.clientHeight) / 2,
);
