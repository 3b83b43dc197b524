import { advance, read, Refusal, render } from "../lib/mod.ts";
import { assert, assertEquals, assertMatch, assertRejects, assertThrows } from "./assert.ts";
import { inScratchFolder, ROOT, runDeno } from "./cli/process.ts";

Deno.test("every example in docs/library.md prints what the page says", async () => {
  const page = Deno.readTextFileSync(`${ROOT}docs/library.md`);
  const examples = [...page.matchAll(/```ts\n(.*?)```\n\n```text\n(.*?)```/gs)];
  assert(examples.length > 0);
  assertEquals(examples.length, page.match(/```ts/g).length);
  await inScratchFolder(async (cwd) => {
    for (const name of ["lib", "examples"]) Deno.symlinkSync(ROOT + name, `${cwd}/${name}`);
    for (const [, code, printed] of examples) {
      Deno.writeTextFileSync(`${cwd}/script.ts`, code);
      const run = await runDeno(["-R", "-W", `--config=${ROOT}deno.json`, "script.ts"], { cwd });
      assertEquals([run.stdout.trimEnd(), run.stderr], [printed.trimEnd(), ""]);
    }
  });
});

Deno.test("the library refuses numbers that it could only round, and unknown formats", async () => {
  const world = await read("3o!");
  for (const bad of [-1, 1.5, 1e20, NaN, "3"]) assertThrows(() => advance(world, bad), Refusal);
  await assertRejects(() => render(world, "png", { cellSize: 0 }), Refusal, "cellSize");
  await assertRejects(() => render(world, "bmp"), Refusal, "bmp");
});

Deno.test("the library passes warnings on", async () => {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const world = await read("9o!", { rule: "B36/S23:P3,3", onWarning });
  await render(world, "cells", { onWarning });
  assertMatch(warnings[0], /outside/);
  assertMatch(warnings[1], /rule/i);
});
