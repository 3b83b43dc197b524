// @ts-check
/// <reference lib="dom" />

// Small courtesies of the workbench's control panel.
import { onCommand, onOutcome, send } from "./live.js";

/** The commands after which the world may have another rule or edge. */
const REPLACING = ["laws", "empty", "random", "open", "read", "undo"];

const laws = /** @type {HTMLFormElement} */ (document.getElementById("world"));

/**
 * Unfolds a section of the panel, and brings it into view.
 * @param {string} name
 */
export function reveal(name) {
  const body = document.getElementById(name);
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(body);
  body?.parentElement?.scrollIntoView({ block: "nearest" });
}

/**
 * Presses the first button of a field's form.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function submit({ form }) {
  form?.requestSubmit(form.querySelector("button"));
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && "applies" in target.dataset) submit(target);
});

document.addEventListener("click", ({ target, detail: clicks }) => {
  if (!(target instanceof HTMLElement)) return;
  // After a click the keys are the workbench's again: Space is not to press the same button twice.
  if (clicks > 0 && target.matches("button")) target.blur();
  if (target.matches("#panel > summary")) {
    send({ panel: target.matches("[open] > *") ? "folded" : "unfolded" });
  }
  if (target.matches(".section:not([open]) > summary")) {
    requestAnimationFrame(() => target.parentElement?.scrollIntoView({ block: "nearest" }));
  }
});

// Morphing keeps a choice that the visitor has made, even once it is no longer the world's.
onOutcome((name, succeeded) => succeeded && REPLACING.includes(name) && laws.reset());

onCommand("htmx:after:swap", () => {
  const findings = document.querySelector("#findings[data-fresh]");
  findings?.removeAttribute("data-fresh");
  if (findings) reveal("identify");
});
