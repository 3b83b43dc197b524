import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { assertEquals } from "../assert.ts";
import { openSite } from "../routes/harness.ts";

const CHROMIUM = Deno.env.get("CHROMIUM") ??
  ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]
    .flatMap((name) => Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

const SKIP = !CHROMIUM && !Deno.env.get("CI");
if (SKIP) console.warn("Skipping browser tests: no chromium on PATH, and CHROMIUM is not set.");

/** Starts Chromium. The caller closes it. */
export async function launchBrowser() {
  if (!CHROMIUM) throw new Error("No chromium on PATH, and CHROMIUM is not set");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves `openSite(changes)` on a free port of loopback, for `await using`. */
export function serveSite(changes = {}) {
  const site = openSite(changes);
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, site.app.fetch);
  return {
    site,
    origin: `http://127.0.0.1:${server.addr.port}`,
    async [Symbol.asyncDispose]() {
      site.deps.workers.close();
      await server.shutdown();
      site[Symbol.dispose]();
    },
  };
}

let browser;
Deno.test.afterAll(async () => {
  await browser?.close();
  browser = undefined;
});

/**
 * A test with its own server and a fresh page; the tests of one file share a browser. It fails on
 * any script error, CSP violation or reply of status 500.
 *
 * `body` gets `{ page, newPage, origin, site }`. Addresses may be relative. `newPage(options)` is
 * another visitor. `options.deps` goes to `openSite`, and the other options to Playwright's
 * `newContext`: `javaScriptEnabled`, `viewport`, `colorScheme`, `hasTouch`.
 */
export function browserTest(name, body, { deps, ...options } = {}) {
  Deno.test({ name, ignore: SKIP, sanitizeOps: false, sanitizeResources: false }, async () => {
    browser ??= await launchBrowser();
    await using server = serveSite(deps);
    const { origin, site } = server;
    const faults = [];
    const contexts = [];

    async function newPage(more = {}) {
      const context = await browser.newContext({ baseURL: origin, ...options, ...more });
      contexts.push(context);
      context.setDefaultTimeout(20_000);
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("response", (reply) => reply.status() === 500 && faults.push(reply.url()));
      context.on("console", (message) => {
        // Chromium reports every refusal and dropped connection so; tests cause both on purpose.
        const expected = message.text().startsWith("Failed to load resource");
        if (message.type() === "error" && !expected) faults.push(message.text());
      });
      return context.newPage();
    }

    try {
      await body({ page: await newPage(), newPage, origin, site });
      assertEquals(faults, []);
    } catch (error) {
      console.error([...faults, ...site.logged.slice(-10)].join("\n"));
      throw error;
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
    }
  });
}

/** Fails if axe-core finds a serious or critical fault on the page as it now is. */
export async function assertAccessible(page) {
  const { default: axe } = await import("axe-core");
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  assertEquals(serious, []);
}
