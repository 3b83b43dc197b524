// @ts-check
/// <reference lib="dom" />

// The workbench's control panel: its folds, and fields that apply without a button.
import { onCommand, onOutcome, send } from "./live.js";
import { showNotice } from "./notices.js";
import { stage } from "./workbench_stage.js";

/** The commands after which the world may have another rule or edge. */
const REPLACING = [
  "laws",
  "empty",
  "random",
  "open",
  "pick",
  "table",
  "blank",
  "supply",
  "read",
  "paste",
  "undo",
  "redo",
  "insert",
  "detach",
];

/** The commands that give the visitor a piece. */
const PICKING = ["stamp", "float"];

/** The stamps are searched once typing has rested for this long. */
const TYPING_REST_MS = 120;

const finder = /** @type {HTMLInputElement} */ (document.getElementById("find"));
/** @type {ReturnType<typeof setTimeout> | undefined} */
let findTimer;

const worldForm = /** @type {HTMLFormElement} */ (document.getElementById("world"));

/**
 * Unfolds a section of the panel, and brings it into view.
 * @param {string} name
 */
export function reveal(name) {
  const body = document.getElementById(name);
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(body);
  body?.scrollIntoView({ block: "nearest" });
}

/**
 * Presses the first button of a field's form.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field
 */
export function submit(field) {
  const { form } = field;
  const file = field instanceof HTMLInputElement ? field.files?.[0] : undefined;
  const limitMb = Number(field.closest("[data-upload-mb]")?.getAttribute("data-upload-mb"));
  // The server would refuse it too, but a browser shows that only after it has sent the whole file.
  if (file && file.size > limitMb * 2 ** 20) {
    showNotice(`${file.name} is too large: the server takes at most ${limitMb} MB.`);
    field.value = "";
  } else form?.requestSubmit(form.querySelector("button"));
}

document.addEventListener("change", ({ target }) => {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (isField && "applies" in target.dataset) submit(target);
});

// Enter would press a form's first button. A field marked `data-enter` names the one that it is for.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key !== "Enter" || !(target instanceof HTMLInputElement) || !target.dataset.enter) return;
  event.preventDefault();
  target.form?.requestSubmit(target.form.querySelector(`button[value=${target.dataset.enter}]`));
});

document.addEventListener("click", ({ target }) => {
  const summary = target instanceof Element ? target.closest("summary") : undefined;
  if (summary?.matches("#panel[open] > *")) send({ panel: "folded" });
  else if (summary?.matches("#panel > *, .section[open] > *")) send({ panel: "unfolded" });
  else if (summary?.parentElement?.contains(finder)) searchStamps();
  if (target instanceof HTMLButtonElement && target.name === "panel") reveal(target.value);
});

document.addEventListener("click", (event) => {
  const section = event.target instanceof HTMLAnchorElement && event.target.dataset.reveals;
  if (!section) return;
  event.preventDefault();
  reveal(section);
});

function searchStamps() {
  send({ panel: "stamps", find: finder.value }, { unasked: true });
}

finder.addEventListener("input", () => {
  clearTimeout(findTimer);
  findTimer = setTimeout(searchStamps, TYPING_REST_MS);
});

/** Unfolds the stamps, ready for a search. */
export function findStamp() {
  reveal("stamps");
  searchStamps();
  finder.select();
  finder.focus();
}

// The keys go to the piece from now on, and not to the button that gave it.
onCommand("htmx:config:request", ({ request }) => {
  if (!PICKING.includes(String(request.body.get("do")))) return;
  clearTimeout(findTimer);
  stage.focus({ preventScroll: true });
});

// A refused Delay or Step stays in its field to be mended, and must not hold up Run or Advance.
onCommand("htmx:config:request", ({ sourceElement, request: { body } }) => {
  if (sourceElement.id !== "transport" || body.get("do") === "show") return;
  for (const field of sourceElement.querySelectorAll("[aria-invalid]")) body.delete(field.id);
});

/** Closes the drawer, if it is open. The focus goes from there to the picture. */
export function closeDrawer() {
  const section = document.querySelector("#panel[open] .section[open]");
  if (!section) return;
  if (section.matches(":focus-within")) stage.focus({ preventScroll: true });
  clearTimeout(findTimer);
  section.removeAttribute("open");
  send({ panel: "unfolded" }, { unasked: true });
}

onOutcome((name, succeeded) => {
  if (!succeeded) return;
  // Morphing keeps a choice that the visitor has made, even once it is no longer the world's.
  if (REPLACING.includes(name)) worldForm.reset();
  // On a phone the drawer lies over the picture, so it closes once it has done its job.
  const isDone = [...REPLACING, ...PICKING, "scatter"].includes(name);
  if (isDone && matchMedia("(width < 50rem)").matches) closeDrawer();
});

// What a reply marks as fresh is for the visitor to see at once, whichever section it lies in.
onCommand("htmx:after:swap", () => {
  const fresh = document.querySelector(".section [data-fresh]");
  fresh?.removeAttribute("data-fresh");
  const body = fresh?.closest(".section > *");
  if (body) reveal(body.id);
});
