// @ts-check
/// <reference lib="dom" />

// What every page needs and HTML cannot do: waiting out a lost connection, and closing menus.
// A page's own script is a module beside this one, and may import from it.

const RETRY_MS = 1000;

const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/**
 * Whether a key press belongs to a field or to the browser, and so is no shortcut of the page's.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox], [type=file])";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(fields));
}

/** @param {string} text */
function showNotice(text) {
  if (notice.textContent === text) return;
  const line = Object.assign(document.createElement("p"), { role: "alert", textContent: text });
  notice.replaceChildren(line);
}

/**
 * Fetches until the server answers. The request keeps its place in htmx's queue meanwhile, so a
 * run goes on where it was and no key press is lost.
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<Response>}
 */
async function fetchPatiently(address, request) {
  for (let retrying = false;; retrying = true) {
    try {
      const response = await fetch(address, request);
      // A proxy answers 502 or 504 for a server that is away.
      if (![429, 502, 504].includes(response.status)) {
        await response.clone().arrayBuffer();
        if (retrying || response.ok && request.method !== "GET") notice.replaceChildren();
        return response;
      }
      showNotice(
        response.status === 429
          ? "Too many requests at once. Waiting a moment…"
          : "The connection to the server is lost. Trying again…",
      );
    } catch (error) {
      if (request.signal?.aborted) throw error;
      showNotice("The connection to the server is lost. Trying again…");
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

document.addEventListener("htmx:before:request", (event) => {
  /** @type {CustomEvent} */ (event).detail.ctx.fetch = fetchPatiently;
});

notice.addEventListener("click", () => notice.replaceChildren());

/** @returns {HTMLDetailsElement[]} */
function openMenus() {
  return [...document.querySelectorAll("details")].filter((menu) => menu.matches(".menu[open]"));
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const menu of openMenus()) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  notice.replaceChildren();
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});
