// @ts-check
/// <reference lib="dom" />

// Patterns on their way into the workbench and out of it: drop, paste, copy and download.
import { addressNow, onCommand, send } from "./live.js";
import { submit } from "./workbench_panel.js";

const COPIED_MS = 1500;

const picker = /** @type {HTMLInputElement} */ (document.getElementById("file"));

/** @param {FileList} files */
function openFile(files) {
  picker.files = files;
  submit(picker);
}

/** Opens the file or the text that was dropped or pasted. @param {DataTransfer} data */
function open(data) {
  const text = data.getData("text/plain");
  if (data.files.length > 0) openFile(data.files);
  else if (text.trim()) send({ do: "read", text });
}

/** @param {DragEvent | ClipboardEvent} event */
function isForField({ target }) {
  return target instanceof Element && target.matches("textarea, input:not([type=file])");
}

document.addEventListener("paste", (event) => {
  if (event.clipboardData && !isForField(event)) open(event.clipboardData);
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));

document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  open(event.dataTransfer);
});

/** What a link marked `data-copy` stands for, as of now: a run leaves the link itself behind. */
async function textToCopy(/** @type {string} */ kind) {
  const url = addressNow();
  for (const name of ["run", "task", "goal", "undo", "pen", "panel"]) url.searchParams.delete(name);
  if (kind === "link") return url.href;
  url.pathname += `/download/${kind}`;
  const reply = await fetch(url);
  if (!reply.ok) throw new Error("The server refused");
  return reply.text();
}

/** Where the clipboard or the server refuses, the link is followed, and gives the file or the reason. */
async function copy(/** @type {HTMLAnchorElement} */ link, /** @type {string} */ kind) {
  try {
    await navigator.clipboard.writeText(await textToCopy(kind));
  } catch {
    return void (kind === "link"
      ? prompt("Copy this link:", await textToCopy(kind))
      : download(kind));
  }
  link.classList.add("copied");
  setTimeout(() => link.classList.remove("copied"), COPIED_MS);
}

/** Made as a task, a file shows its progress and can be cancelled. @param {string} format */
function download(format) {
  return send({ do: "download", to: format });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof HTMLAnchorElement ? event.target : undefined;
  const { copy: kind, format } = link?.dataset ?? {};
  if (kind || format) event.preventDefault();
  if (link && kind) copy(link, kind);
  if (format) download(format);
});

onCommand("htmx:after:swap", ({ request }) => {
  document.getElementById("ready")?.click();
  // Choosing the same file again, once it is mended, is to count as a change.
  if (request.body.get("do") === "open") picker.value = "";
});
