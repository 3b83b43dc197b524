import { assert, assertEquals } from "../assert.ts";
import { assertAccessible, browserTest } from "./harness.ts";

/** Names match in part and in any case, so each use also shows that its name is unambiguous. */
const press = (page, name) => page.getByRole("button", { name }).click();
const says = (page, text) => page.locator("[role=status]", { hasText: text }).waitFor();
const shows = (page, generation, phase) =>
  page.locator(`#progress:has(#g[value="${generation}"]) [aria-current]`, { hasText: phase })
    .waitFor();
const populated = (page, count) =>
  page.getByLabel("Population").filter({ hasText: new RegExp(`^${count}$`) }).waitFor();
const counts = async (page) => (await page.locator("#legend data").allTextContents()).map(Number);

/** The middle of a cell, in the window. */
async function pointAt(page, column, row) {
  const { x, y, width } = await page.getByRole("img", { name: "60 by 40" }).boundingBox();
  return [x + (column + 0.5) * width / 60, y + (row + 0.5) * width / 60];
}

async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

for (const javaScriptEnabled of [true, false]) {
  const scripts = javaScriptEnabled ? "with scripts" : "without scripts";

  browserTest(`the lesson is drawn on and stepped through ${scripts}`, async ({ page }) => {
    await page.goto("/lesson");
    const { width, height } = await page.getByRole("img", { name: "60 by 40" }).boundingBox();
    assertEquals([width, height], [1200, 800]);
    await press(page, "User Defined");
    for (const row of [18, 19]) {
      await page.mouse.click(...await pointAt(page, 29, row));
      await populated(page, row - 17);
    }
    await page.getByText("Draw with the keyboard").click();
    await page.getByLabel("Column").fill("30");
    await enter(page, "Row", "21");
    await populated(page, 3);
    await page.getByRole("button", { name: "Vertical Oscillation" })
      .and(page.locator("[aria-current]")).waitFor();

    await press(page, "Advance");
    await shows(page, 0, "Mark");
    assertEquals(await counts(page), [2395, 0, 1, 0, 2, 2]);
    await press(page, "Advance");
    await shows(page, 1, "Update");
    assertEquals(await counts(page), [2397, 3, 0, 0, 0, 0]);
    await press(page, "Back");
    await shows(page, 0, "Mark");
    await enter(page, "Generation", "50");
    await says(page, "Game over: generation 2 repeats generation 0");
    await page.getByLabel("History").press("ArrowLeft");
    if (!javaScriptEnabled) await press(page, "Show");
    await shows(page, 1, "Update");
    assertEquals(await page.getByLabel("Generation").inputValue(), "1");
    await press(page, "Restart");
    await shows(page, 0, "Update");
    await page.getByRole("link", { name: "Exit" }).click();
    await page.waitForURL("/");
  }, { javaScriptEnabled });

  browserTest(`the maximum is set, or refused in place, ${scripts}`, async ({ page }) => {
    await page.goto("/lesson?case=r-pentomino");
    await enter(page, "Maximum", "many");
    await says(page, 'Cannot use "many" as the maximum of turns');
    assertEquals(await page.getByLabel("Maximum").inputValue(), "many");
    await page.getByLabel("Maximum").fill("1");
    await press(page, "Advance");
    await shows(page, 0, "Mark");
    await press(page, "Advance");
    await says(page, "Game over: the maximum number of turns, 1, is reached");
    assertEquals(await page.getByLabel("Maximum").inputValue(), "1");
  }, { javaScriptEnabled });
}

browserTest("a test case starts the timer, which runs until the game is over", async ({ page }) => {
  await page.goto("/lesson");
  await enter(page, "Delay", "0");
  await press(page, "Steady State");
  await says(page, "Game over: generation 1 repeats generation 0");
  await press(page, "Vertical Oscillation");
  await says(page, "Game over: generation 2 repeats generation 0");
  await page.getByLabel("Maximum").fill("6");
  await press(page, "R-Pentomino");
  await says(page, "the maximum number of turns, 6");
  await press(page, "User Defined");
  await populated(page, 0);
  assertEquals(await page.getByLabel("History").getAttribute("max"), "0");
  await press(page, "Go");
  await says(page, "Game over: no organism is left");
});

browserTest("Pause stops the timer, a reload keeps the place, and Go goes on", async ({ page }) => {
  await page.goto("/lesson?case=r-pentomino&delay=20&run=1");
  await page.locator("#history:not([max='0'])").waitFor();
  await press(page, "Pause");
  await page.waitForURL((url) => !url.searchParams.has("run"));
  const place = () => Promise.all([page.getByLabel("Generation").inputValue(), counts(page)]);
  const paused = await place();
  await page.reload();
  assertEquals(await place(), paused);
  await press(page, "Go");
  await page.locator(`#g:not([value="${paused[0]}"])`).waitFor();
});

browserTest("a drag draws a line or erases one, on a fitted board too", async ({ page }) => {
  await page.goto("/lesson");
  const drag = async (from, to) => {
    await page.mouse.move(...await pointAt(page, ...from));
    await page.mouse.down();
    await page.mouse.move(...await pointAt(page, ...to));
    await page.mouse.up();
  };
  await drag([25, 20], [34, 20]);
  await populated(page, 10);
  await page.getByLabel("Fit to screen").check();
  assert((await page.getByRole("img", { name: "60 by 40" }).boundingBox()).height < 800);
  await drag([31, 20], [59, 20]);
  await populated(page, 6);
});

browserTest("the lesson is accessible, light and dark, wide and narrow", async ({ newPage }) => {
  for (
    const [colorScheme, width, query] of [["light", 1280, "marked=1"], ["dark", 360, "g=1&max=1"]]
  ) {
    const page = await newPage({ colorScheme, viewport: { width, height: 720 } });
    await page.goto(`/lesson?case=r-pentomino&${query}`);
    await assertAccessible(page);
    assertEquals(await page.evaluate("document.documentElement.scrollWidth"), width);
  }
});
