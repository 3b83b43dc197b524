// Runs `life` as its users do.
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** The arguments of `deno run` that start `life` with the permissions that its task gives it. */
export const LIFE = JSON.parse(Deno.readTextFileSync(`${ROOT}deno.json`)).tasks.life
  .split(" ").slice(2).with(-1, `${ROOT}cli.ts`);

/** The same as a shell function. */
export const SHELL_LIFE = `life() { "${Deno.execPath()}" run --quiet ${
  LIFE.map((word) => `"${word}"`).join(" ")
} "$@"; }`;

async function run(program, args, { cwd } = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, cwd, stdin: "null" })
    .output();
  const text = (bytes) => new TextDecoder().decode(bytes);
  return { code, stdout: text(stdout), stderr: text(stderr) };
}

export function runDeno(args, options) {
  return run(Deno.execPath(), ["run", "--quiet", ...args], options);
}

/** Runs a line of shell in a folder, with `life` defined. */
export function shell(cwd, line) {
  return run("sh", ["-c", `${SHELL_LIFE}; ${line}`], { cwd });
}

/** Gives `action` a new folder that holds glider.rle. */
export async function inScratchFolder(action) {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.writeTextFileSync(`${folder}/glider.rle`, "#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n");
    await action(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
