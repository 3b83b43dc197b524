// @ts-check
/// <reference lib="dom" />

// The editor of a world's text: it keeps what is typed, and points at a fault.
import { onCommand, onOutcome } from "./live.js";
import { reveal } from "./workbench_panel.js";

const editor = /** @type {HTMLTextAreaElement} */ (document.getElementById("source"));

/** What has been typed and is no world's text yet. @type {string | undefined} */
let draft;

editor.addEventListener("input", () => draft = editor.value);
document.getElementById("revert")?.addEventListener("click", () => draft = undefined);

// Every new world brings its own text, which must not replace a draft.
onCommand("htmx:after:swap", () => {
  if (draft === editor.defaultValue && !editor.ariaInvalid) draft = undefined;
  const text = draft ?? editor.defaultValue;
  if (editor.value !== text) editor.value = text;
});

/** Selects a line, and brings it into view. @param {number} line */
function showLine(line) {
  const lines = editor.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  reveal("text");
  editor.focus();
  editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  editor.scrollTop = editor.scrollHeight * (line - 1) / lines.length - editor.clientHeight / 2;
}

onOutcome((name) => {
  const { value, defaultValue, dataset: { line } } = editor;
  if (["open", "read"].includes(name) && line && value === defaultValue) showLine(Number(line));
});
