// @ts-check

/**
 * Minutes, seconds and hundredths: "1:07.25". The server and the page script both use it.
 * @param {number} ms
 * @returns {string}
 */
export function formatTime(ms) {
  const hundredths = Math.floor(ms / 10);
  const seconds = (hundredths % 6000 / 100).toFixed(2).padStart(5, "0");
  return `${Math.floor(hundredths / 6000)}:${seconds}`;
}
