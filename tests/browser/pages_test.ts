// What all pages share: notices, replies that are not the server's, the clipboard and the layout.
import deno from "../../deno.json" with { type: "json" };
import npm from "../../package.json" with { type: "json" };
import { assert, assertEquals, assertMatch } from "../assert.ts";
import { assertFitsWindow, assertKeepsSaying, browserTest, idle, useWideFont } from "./harness.ts";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

/** Answers the page's next POST as a proxy would. */
function answerOnce(page, status) {
  let isAnswered = false;
  return page.route("**/*", (route) => {
    if (isAnswered || route.request().method() !== "POST") return route.fallback();
    isAnswered = true;
    return route.fulfill({ status, contentType: "text/html", body: "<h1>A proxy's page</h1>" });
  });
}

Deno.test("htmx is pinned to one version, since the scripts rely on its internals", () => {
  const version = npm.dependencies["htmx.org"];
  assertMatch(version, /^\d+\.\d+\.\d+$/);
  assertEquals(deno.imports["htmx.org"], `npm:htmx.org@${version}`);
});

browserTest(
  "a notice and its refused value stay until they are read or put right",
  async (test) => {
    const { page } = test;
    // The page's clock stands still until the test moves it, however slow the machine is.
    await page.addInitScript("globalThis.clock = 0; performance.now = () => clock");
    await page.goto("/lesson?case=r-pentomino&delay=10&run=1");
    const [field, notices] = [page.getByLabel("Maximum"), page.locator(".notice")];
    const refusal = async () => [
      await notices.count(),
      await field.inputValue(),
      await field.getAttribute("aria-invalid"),
    ];
    const place = () => page.getByRole("group", { name: "Board" }).boundingBox();
    const before = await place();

    await enter(field, "many");
    await assertKeepsSaying(page, 'Cannot use "many"');
    assertEquals(await place(), before);
    await press(page, "Pause");
    await page.getByRole("status").getByText("The timer is running").waitFor({ state: "detached" });
    assertEquals(await refusal(), [1, "many", "true"], "a command too soon to have read it");

    await press(page, "Go");
    await page.getByRole("status").getByText("The timer is running").waitFor();
    await page.evaluate("clock += 60_000");
    await page.locator(`#g:not([value="${await page.locator("#g").inputValue()}"])`).waitFor();
    assertEquals(await refusal(), [1, "many", "true"], "ticks, however late");

    await press(page, "Pause");
    await idle(page);
    assertEquals(await refusal(), [0, "2000", null], "a command after it was read");

    await enter(field, "few");
    await notices.waitFor();
    await enter(field, "900");
    await idle(page);
    assertEquals(await refusal(), [0, "900", null], "a good value");

    await enter(field, "some");
    await press(page, "Dismiss");
    assertEquals(await refusal(), [0, "900", null], "its button");
  },
);

browserTest("a notice of an earlier game goes once it has been read", async ({ page }) => {
  await page.addInitScript("globalThis.clock = 0; performance.now = () => clock");
  await page.goto("/lesson?case=steady-state&g=1&delay=60000");
  await press(page, "Go");
  await press(page, "R-Pentomino");
  await page.getByRole("status").getByText("The timer is running").waitFor();
  await assertKeepsSaying(page, "This game ends");
  await page.evaluate("clock += 10_000");
  await page.locator(".notice").waitFor({ state: "detached" });
});

browserTest("a reply that is not the server's leaves the page whole", async ({ page }) => {
  await page.goto("/2048");
  await answerOnce(page, 503);
  await press(page, "Start");
  await page.getByRole("status").getByText("Trying again").waitFor();
  await page.locator("[data-phase=running]").waitFor();
  assertEquals(await page.locator(".notice").count(), 0);

  await page.goto("/lesson?case=r-pentomino");
  await answerOnce(page, 200);
  await press(page, "Advance");
  await assertKeepsSaying(page, "Something other than the server answered");
  assertEquals(await page.getByText("A proxy's page").count(), 0);
  await press(page, "Advance");
  await page.waitForURL(/marked=1/);
  assertEquals(await page.locator(".notice").count(), 0);
});

browserTest("after a failed upload, the same file can be chosen again", async ({ page }) => {
  await page.goto("/life/examples/glider?panel=open");
  const picker = page.locator("#file");
  const file = { name: "a.rle", mimeType: "text/plain", buffer: Buffer.from("#N Trio\n3o!") };
  for (const [status, message] of [[413, "too large for the proxy"], [502, "Choose it again"]]) {
    await answerOnce(page, status);
    await picker.setInputFiles(file);
    await assertKeepsSaying(page, message);
    assertEquals(await picker.inputValue(), "");
  }
  await picker.setInputFiles(file);
  await page.getByRole("heading", { name: "Trio" }).waitFor();
  assertEquals(await page.locator(".notice.error").count(), 0);
});

browserTest("a file past the server's limit is refused without being sent", async ({ page }) => {
  await page.goto("/life/examples/glider?panel=open");
  await idle(page);
  const uploads = [];
  page.on("request", (request) => {
    if (request.headers()["content-type"]?.startsWith("multipart")) uploads.push(request);
  });
  const picker = page.locator("#file");
  const file = (name, buffer) => ({ name, mimeType: "text/plain", buffer });
  await picker.setInputFiles(file("film.mp4", Buffer.alloc(17 * 2 ** 20)));
  await assertKeepsSaying(page, "film.mp4 is too large: the server takes at most 16 MB");
  await picker.setInputFiles(file("a.rle", Buffer.from("#N Trio\n3o!")));
  await page.getByRole("heading", { name: "Trio" }).waitFor();
  assertEquals(uploads.length, 1);
});

browserTest("a link is copied without the clipboard's API, or shown to be copied", async (test) => {
  const { page } = test;
  await page.goto("/lesson?case=r-pentomino");
  // This is how a page finds things on a site that is not served over HTTPS.
  await page.evaluate(() => {
    globalThis.realClipboard = navigator.clipboard;
    delete Navigator.prototype.clipboard;
  });
  await page.getByText("Copy link").click();
  await page.locator("[data-copied]").waitFor();
  assertEquals(await page.evaluate("realClipboard.readText()"), page.url());

  await page.evaluate("void (document.execCommand = () => false)");
  await page.getByText("Copy link").click();
  assertEquals(await page.getByRole("dialog").getByRole("textbox").inputValue(), page.url());
}, { permissions: ["clipboard-read"] });

browserTest("every page fits its window in a wide font", async ({ page }) => {
  await page.goto("/2048");
  await press(page, "Start");
  await page.locator("[data-phase=running]").waitFor();
  for (const key of ["ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
  const replay = await page.locator("a[href*='/replay']").first().getAttribute("href");
  const addresses = [
    "/",
    "/nowhere",
    "/lesson?case=r-pentomino&g=9&max=9",
    "/lesson/predict?pattern=10x1-1111111111&checked=1",
    "/elementary/110",
    "/search?seed=a_&soups=5",
    "/2048",
    replay,
    "/life",
  ];
  for (const address of addresses) {
    await page.goto(address);
    await useWideFont(page);
    for (const width of [320, 360, 560, 900]) {
      await page.setViewportSize({ width, height: 700 });
      await idle(page);
      await assertFitsWindow(page);
    }
    await page.setViewportSize({ width: 320, height: 700 });
    for (const summary of await page.locator("details:not([open]) > summary").elementHandles()) {
      await summary.evaluate((element) => element.parentElement.open = true);
      await assertFitsWindow(page);
    }
    assert(await page.getByRole("link", { name: "Tessera" }).first().isVisible());
  }
});
