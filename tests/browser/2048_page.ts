// The page of 2048 as a player finds things on it: by role and by label.
import { assertEquals } from "../assert.ts";

export const FIELDS = ["Seed", "Goal value", "Grid side size", "Random tile removal frequency"];
export const KEYS = { up: "w", left: "a", down: "s", right: "d" };

export const button = (page, name) => page.getByRole("button", { name });
export const cells = (page) => page.getByRole("table", { name: "Board" }).locator("td");

export async function enter(page, label, value) {
  await page.getByLabel(label).fill(value);
  await page.getByLabel(label).press("Enter");
}

export async function press(page, directions) {
  for (const direction of directions) await page.keyboard.press(KEYS[direction]);
}

/** Reads again until the value is as expected, which works with scripts off too. */
export async function until(read, expected) {
  for (const deadline = Date.now() + 20_000;;) {
    try {
      return assertEquals(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
}

export function untilBoard(page, { board }) {
  return until(() => cells(page).allTextContents(), board.map((value) => String(value || "")));
}

export function untilMessage(page, hasText) {
  return page.getByRole("status").filter({ hasText }).waitFor();
}

export async function start(page, query = "") {
  await page.goto(`/2048${query}`);
  await button(page, "Start").click();
  await page.locator('[data-phase="running"]').waitFor();
}

export function colours(locator) {
  return locator.evaluateAll((elements) =>
    elements.map((element) => getComputedStyle(element)).map((
      style,
    ) => [style.backgroundColor, style.color])
  );
}
