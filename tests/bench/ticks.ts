// How fast the pages tick in Chromium, with no delay between ticks: a large view and the lesson beside
// a plain view, and a late generation beside an early one. The rounds of the cases are interleaved,
// and each figure is a median.
//
//   deno run -A tests/bench/ticks.ts
import { median } from "./median.ts";
import { addressFor, liveAddress } from "../routes/workbench_visitor.ts";
import { launchBrowser, serveSite } from "../browser/harness.ts";

const ROUNDS = 5;
const WARM_TICKS = 15;
const TICKS = 90;
const STEPS = 90;

/** A soup on a torus, under a rule that keeps it as busy at any generation as at the first. */
function soup(width, height) {
  let seed = 1;
  const cell = () => (seed = seed * 48271 % 0x7fffffff) % 2 ? "o" : "b";
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, cell).join(""));
  return `x = ${width}, y = ${height}, rule = B34/S34:T${width},${height}\n${rows.join("$")}!`;
}

/** In the page: starts the timer, times so many ticks, and counts those that follow Pause. */
async function timeTicks({ warm, count }) {
  const replies = (wanted, until) =>
    new Promise((resolve) => {
      let ticks = 0;
      document.addEventListener("htmx:finally:request", function listen({ detail: { ctx } }) {
        const command = ctx.request.body.get("do");
        if (command === "tick") ticks++;
        if (ticks !== wanted && command !== until) return;
        document.removeEventListener("htmx:finally:request", listen);
        resolve(ticks);
      });
    });
  const press = (name) =>
    [...document.querySelectorAll("button")].find(({ textContent }) => textContent === name)
      .click();

  press(location.pathname === "/lesson" ? "Go" : "Run");
  await replies(warm);
  const started = performance.now();
  await replies(count);
  const rate = count / (performance.now() - started) * 1000;
  // The worst moment for Pause is just after a tick has gone out.
  await new Promise((sent) =>
    document.addEventListener("htmx:before:request", sent, { once: true })
  );
  press("Pause");
  return { rate, afterPause: await replies(Infinity, "pause") };
}

/** The mean milliseconds of a command over HTTP, repeated from an address on. */
async function timeCommand(origin, address, command) {
  const headers = { "HX-Request": "true", Origin: origin };
  const post = async (name) => {
    const body = new URLSearchParams({ do: name });
    const html = await (await fetch(origin + address, { method: "POST", headers, body })).text();
    address = liveAddress(html);
  };
  do await post("run"); while (address.includes("task="));
  const started = performance.now();
  for (let step = 0; step < STEPS; step++) await post(command);
  return (performance.now() - started) / STEPS;
}

await using server = serveSite({ log() {} });
const { site, origin } = server;
const pages = {
  "60 x 40 view": await addressFor(site, soup(60, 40), { cellSize: 10 }),
  "400 x 200 view": await addressFor(site, soup(400, 200), { cellSize: 2 }),
  "400 x 200 with grid lines": await addressFor(site, soup(400, 200), { cellSize: 4 }),
  "lesson": "/lesson?case=r-pentomino&g=40",
};

const results = new Map();
const record = (name, value) => results.set(name, [...results.get(name) ?? [], value]);
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 900 } });
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, address] of Object.entries(pages)) {
      await page.goto(`${origin}${address}&delay=0`);
      const { rate, afterPause } = await page.evaluate(timeTicks, {
        warm: WARM_TICKS,
        count: TICKS,
      });
      record(name, rate);
      record("afterPause", afterPause);
    }
  }
} finally {
  await browser.close();
}

const plain = median(results.get("60 x 40 view"));
for (const name of Object.keys(pages)) {
  const rate = median(results.get(name));
  console.log(
    `${name.padEnd(26)} ${rate.toFixed(1)} ticks a second, ${(rate / plain).toFixed(2)} of plain`,
  );
}
console.log(`Most ticks shown after Pause: ${Math.max(...results.get("afterPause"))}`);

// Each measurement has a world of its own, so that none finds the checkpoints of another.
for (let round = 0; round < 2 * ROUNDS; round++) {
  for (const command of ["tick", "back"]) {
    for (const generations of [100n, 100_000n]) {
      const text = `#N ${round} ${command} ${generations}\n${soup(60, 40)}`;
      const address = await addressFor(site, text, { generations });
      record(`${command} ${generations}`, await timeCommand(origin, address, command));
    }
  }
}
for (const command of ["tick", "back"]) {
  const [early, late] = [100, 100_000].map((at) => median(results.get(`${command} ${at}`)));
  console.log(
    `A ${command === "tick" ? "tick" : "step back"} takes ${
      early.toFixed(2)
    } ms at generation 100 and ` +
      `${late.toFixed(2)} ms at 100,000: ${(late / early).toFixed(2)} times as long`,
  );
}
