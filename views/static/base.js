// @ts-check
/// <reference lib="dom" />

// What every page needs and HTML cannot do: waiting out a lost connection.
// A page's own script is a module beside this one, and may import from it.

const RETRY_MS = 1000;
const LOST = "The connection to the server is lost. Trying again…";

/**
 * Whether a key press belongs to a field or to the browser, and so is no shortcut of the page's.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isTyping({ target, ctrlKey, metaKey, altKey }) {
  const fields = "textarea, select, input:not([type=radio], [type=checkbox], [type=file])";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(fields));
}

/**
 * Puts a `Notice` of views/problem.tsx among the page's messages.
 * @param {string} textContent
 */
function showNotice(textContent) {
  const status = document.getElementById("status");
  if (status?.lastChild?.textContent === textContent) return;
  const notice = document.createElement("span");
  status?.append(Object.assign(notice, { className: "notice", textContent }));
}

/** The requests that are being tried again. Their notice stays until they are through. */
const retrying = new Set();

function dismissNotice() {
  if (retrying.size > 0) return;
  for (const notice of document.querySelectorAll(".notice")) notice.remove();
}

/**
 * The whole reply to a request, or why it is to be sent again.
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<Response | string>}
 */
async function attempt(address, request) {
  try {
    const response = await fetch(address, request);
    await response.clone().arrayBuffer();
    if (response.status === 429) return "Too many requests at once. Waiting a moment…";
    // A proxy gives these for a server that is away.
    return response.status === 502 || response.status === 504 ? LOST : response;
  } catch (error) {
    if (request.signal?.aborted) throw error;
    // A file that has been moved or changed since it was chosen would fail for ever.
    const values = request.body instanceof FormData ? [...request.body.values()] : [];
    if (!values.some((value) => value instanceof File && value.name)) return LOST;
    showNotice("The file could not be sent: the connection may be lost. Choose it again.");
    throw new DOMException("The upload failed", "AbortError");
  }
}

/**
 * Fetches until the server answers. The request keeps its place in htmx's queue meanwhile, so a
 * run goes on where it was and no key press is lost.
 * @param {string} address
 * @param {RequestInit} request
 * @returns {Promise<Response>}
 */
async function fetchPatiently(address, request) {
  try {
    for (;;) {
      const outcome = await attempt(address, request);
      if (outcome instanceof Response) return outcome;
      retrying.add(request);
      showNotice(outcome);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  } finally {
    if (retrying.delete(request)) dismissNotice();
  }
}

document.addEventListener("htmx:before:request", (event) => {
  /** @type {CustomEvent} */ (event).detail.ctx.fetch = fetchPatiently;
});

document.addEventListener("pointerdown", dismissNotice);
document.addEventListener("keydown", dismissNotice);
