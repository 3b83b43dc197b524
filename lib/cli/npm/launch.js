// npm installs commands for Node. This starts the real program in the Deno that npm installed
// beside it, on the packages that npm installed, so that nothing is downloaded afterwards.
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = new URL("../../../", import.meta.url);
const require = createRequire(ROOT);

/**
 * Runs a task of deno.json, with its permissions, on this process's arguments.
 * @param {string} task
 */
export function launch(task) {
  const config = new URL("deno.json", ROOT);
  const [, , ...words] = readJson(config).tasks[task].split(" ");
  const script = new URL(words.pop(), ROOT);
  const imports = Object.fromEntries(
    Object.keys(readJson(new URL("package.json", ROOT)).dependencies).flatMap(importsOf),
  );
  const deno = spawn(require("deno/install_api.cjs").runInstall(), [
    "run",
    ...words,
    `--config=${fileURLToPath(config)}`,
    `--import-map=data:application/json,${encodeURIComponent(JSON.stringify({ imports }))}`,
    ...["--no-npm", "--no-lock", "--quiet", "--unstable-detect-cjs"],
    fileURLToPath(script),
    ...process.argv.slice(2),
  ], { stdio: "inherit" });

  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) process.on(signal, () => deno.kill(signal));
  deno.on("exit", (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

/**
 * The entries of an import map for a package. Deno reads node_modules itself only in a mode that
 * refuses TypeScript inside node_modules, which is where npm puts this program.
 * @param {string} name
 */
function importsOf(name) {
  const folder = require.resolve.paths(name)
    .map((modules) => pathToFileURL(`${modules}/${name}/`))
    .find((folder) => existsSync(folder));
  const { main, exports = { ".": main, "./": "./" } } = readJson(new URL("package.json", folder));
  const fileOf = (target) =>
    typeof target === "string" ? target : fileOf(target.import ?? target.default);
  return Object.entries(exports).map(([path, target]) => [
    name + path.slice(1),
    new URL(fileOf(target), folder).href,
  ]);
}

/** @param {URL} file */
function readJson(file) {
  return JSON.parse(readFileSync(file, "utf8"));
}
