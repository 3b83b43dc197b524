// No visitor can take a real server from the others.
import { Pool } from "../../lib/platform/threads/pool.ts";
import { DEFAULT_LIMITS } from "../../lib/server/limits.ts";
import { listen, originOf } from "../../lib/server/startup.ts";
import { assert, assertEquals, assertStringIncludes } from "../assert.ts";
import { openSite } from "../routes/harness.ts";
import { BEHIND_PROXY, from, hugeView, send, stallUpload } from "./greedy.ts";
import { populationOf, soup, statusOf, upload } from "./pages.ts";
import { scratchFolder, startGui, visitor } from "./process.ts";

const GLIDER = "/life/examples/glider";

/** The lines of a log that are not about one request. */
const faultsIn = (log) => log.split("\n").filter((line) => line && !/ \d{3} [\d.]+ms$/.test(line));

/** Runs `body` against a server with these flags. It must log no fault. */
function sharingTest(name, flags, body) {
  Deno.test(name, async () => {
    using folder = scratchFolder();
    await using gui = await startGui(["--data", folder.data, ...BEHIND_PROXY, ...flags]);
    const browse = visitor();
    const visit = (address, options) => browse(new URL(address, gui.origin), options);
    await body({ gui, visit });
    assertEquals(faultsIn((await gui.stop()).log), []);
  });
}

sharingTest(
  "stalled uploads, chunked or not, are cut off, and their room is given back",
  ["--upload-mb", "1", "--address-in-flight-mb", "4", "--stall-seconds", "1"],
  async ({ gui, visit }) => {
    const bytes = new Uint8Array(1e6);
    const posts = await Promise.all(
      [true, false, true, false].map((chunked) => stallUpload(gui.origin, bytes, { chunked })),
    );
    assertEquals(await Promise.all(posts.map(({ status }) => status)), [408, 408, 408, 408]);
    const file = `${"\n".repeat(9e5)}x = 3, y = 1\n3o!`;
    assertEquals(populationOf(await visit(GLIDER, { form: upload(file) })), 3);
    for (const { hangUp } of posts) hangUp();
  },
);

sharingTest(
  "uploads past an address's share are refused while they arrive",
  ["--upload-mb", "1", "--address-in-flight-mb", "1", "--stall-seconds", "60"],
  async ({ gui, visit }) => {
    const bytes = new Uint8Array(1e6);
    const posts = await Promise.all(
      [true, false].map((chunked) => stallUpload(gui.origin, bytes, { chunked })),
    );
    assertEquals(await Promise.race(posts.map(({ status }) => status)), 429);
    assertEquals((await visit("/2048", { form: { command: "start" } })).status, 200);
    for (const { hangUp } of posts) hangUp();
  },
);

sharingTest(
  "an upload that will have no room is refused before most of it has arrived",
  ["--upload-mb", "1", "--address-in-flight-mb", "1", "--stall-seconds", "5"],
  async ({ gui }) => {
    const headers = { "Content-Type": "multipart/form-data; boundary=x", "Content-Length": 9e5 };
    const begin = () => send(gui.origin, GLIDER, { headers, body: [new Uint8Array(1e5)] });
    const posts = await Promise.all([begin(), begin()]);
    assertEquals(await Promise.race(posts.map(({ status }) => status)), 429);
    for (const { hangUp } of posts) hangUp();
  },
);

sharingTest(
  "a refused upload is read to its end, so that a browser can show the refusal",
  ["--upload-mb", "1"],
  async ({ gui }) => {
    const headers = { "Content-Type": "multipart/form-data; boundary=x", "Content-Length": 3e7 };
    const posts = await Promise.all(
      [0, 1].map(() => send(gui.origin, GLIDER, { headers, body: [new Uint8Array(3e7)] })),
    );
    for (const { status, sent } of posts) assertEquals([await status, await sent], [413, true]);
  },
);

sharingTest(
  "a refused upload that stalls does not keep the next from its address waiting",
  ["--upload-mb", "1", "--stall-seconds", "600", "--upload-seconds", "600"],
  async ({ gui }) => {
    for (let turn = 0; turn < 2; turn++) {
      const { status, sent } = await stallUpload(gui.origin, new Uint8Array(3e7));
      assertEquals([await status, await sent], [413, true]);
    }
  },
);

sharingTest(
  "a refused upload is cut off when it is late, whatever it was refused for",
  ["--upload-mb", "1", "--upload-seconds", "1"],
  async ({ gui }) => {
    const body = Array(100).fill(new Uint8Array(1e7));
    for (const [Origin, expected] of [[gui.origin, 413], ["http://elsewhere.example", 403]]) {
      const headers = { "Content-Type": "text/plain", "Content-Length": 1e9, Origin };
      const { status, sent } = await send(gui.origin, GLIDER, { headers, body });
      assertEquals([await status, await sent], [expected, false]);
    }
  },
);

sharingTest("abandoned views are dropped, even for one address", [], async ({ gui, visit }) => {
  const views = await Promise.all(Array.from({ length: 100 }, (_, g) => {
    return send(gui.origin, hugeView(g));
  }));
  for (const { hangUp } of views) hangUp();
  assertEquals(populationOf(await visit(`${GLIDER}?g=4`)), 5);
  const drawn = (await gui.stop()).log.match(/ 200 /g).length;
  assert(drawn < 50, `${drawn} views were drawn`);
});

sharingTest("another address goes ahead of a backlog of views", [], async ({ gui, visit }) => {
  let drawn = 0;
  const views = await Promise.all(Array.from({ length: 100 }, (_, g) => {
    return send(gui.origin, hugeView(g), { headers: from("192.0.2.1") });
  }));
  for (const { status } of views) status.then(() => drawn++);
  assertEquals(populationOf(await visit(`${GLIDER}?g=4`, { headers: from("192.0.2.2") })), 5);
  assert(drawn < 50, `${drawn} views were drawn first`);
  for (const { hangUp } of views) hangUp();
});

sharingTest(
  "a download that is abandoned or out of time stops, and frees the only worker",
  ["--long-jobs", "1", "--work-seconds", "2"],
  async ({ gui, visit }) => {
    const { url } = await visit(GLIDER, { form: upload(soup(64, 1, "B34/S34")) });
    const download = `${url.pathname}/download/rle?g=${10 ** 12}`;
    const requests = [await send(gui.origin, download), await send(gui.origin, download)];
    // The first runs out of time, by when the second has its turn.
    assertEquals(await Promise.race(requests.map(({ status }) => status)), 422);
    for (const { hangUp } of requests) hangUp();
    assertEquals(populationOf(await visit(GLIDER, { form: upload("x = 3, y = 1\n3o!") })), 3);
  },
);

sharingTest(
  "an address past its daily storage is refused, and others are not",
  ["--daily-mb", "1"],
  async ({ visit }) => {
    const store = (seed, address) =>
      visit(GLIDER, { form: upload(soup(700, seed)), headers: from(address) });
    let page;
    for (let seed = 0; seed < 30 && !page?.text.includes("a day"); seed++) {
      page = await store(seed, "192.0.2.1");
    }
    assertStringIncludes(statusOf(page), "at most 1 MB a day");
    assert(populationOf(await store(30, "192.0.2.2")) > 200_000);
  },
);

Deno.test("a worker out of heap after an await is logged, and its request is answered", async () => {
  const logged = [];
  const entry = new URL("../platform/threads/trial_worker.ts", import.meta.url);
  const pool = new Pool({ ...DEFAULT_LIMITS, workMb: 1 }, entry, (line) => logged.push(line));
  const workers = {
    run: () => pool.run("hoardLater", null, { long: true }),
    close: () => pool.close(),
  };
  using site = openSite({ workers });
  await using server = listen("127.0.0.1", 0, site.app.fetch);
  const page = await visitor()(`${originOf(server)}${GLIDER}/download/json`);
  assertStringIncludes(page.text, "limit of 1 MB");
  assertStringIncludes(logged[0], "ran out of heap");
});
