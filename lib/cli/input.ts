import { readWorld } from "../life/formats/read.ts";
import { maxBytesWithin, tooLargeForMemory } from "../life/formats/shared/limits.ts";
import { folderOfFiles } from "../life/formats/shared/rule_files.ts";
import type { RuleFolder } from "../life/rules/tables/find.ts";
import { readInFolder } from "../platform/folder.ts";
import { parseRule } from "../life/rules/rulestring.ts";
import type { World } from "../life/world.ts";
import { MB } from "../base/bytes.ts";
import { describeRefusal, Refusal } from "../base/refusal.ts";
import { type Flags, UsageError } from "./flags.ts";
import { explainFailure, warn } from "./program.ts";
import { type OVERRIDE_FLAGS, type PICK_FLAG, regionsOf, type RULES_FLAG } from "./shared_flags.ts";

const MAX_INPUT_MB = 512;

type InputFlags = Flags<typeof OVERRIDE_FLAGS & typeof RULES_FLAG & typeof PICK_FLAG>;

/** The world that a command line names, and where it came from. */
export interface OpenedWorld {
  readonly world: World;
  /** Absent for standard input. */
  readonly path?: string;
}

/**
 * Reads the first of `files` that opens, or standard input for `-` or no file at all, with the
 * terrain, window and rule that the flags give. Warnings go to stderr.
 */
export async function openWorld(
  files: readonly string[],
  flags: InputFlags,
  memoryMb?: number,
): Promise<OpenedWorld> {
  if (flags.rule) checkRule(flags.rule);
  checkFolders(flags.rules);
  const { bytes, path } = await readFirst(files.length ? files : ["-"], memoryMb);
  return { world: await read({ bytes, path, label: path ?? "<stdin>" }, flags, memoryMb), path };
}

/** A world with no cells, and with the terrain, window and rule that the flags give. */
export async function emptyWorld(flags: InputFlags): Promise<World> {
  if (flags.rule) checkRule(flags.rule);
  checkFolders(flags.rules);
  return await read({ bytes: new TextEncoder().encode("x = 0, y = 0\n!"), label: "--rule" }, flags);
}

/** `label` stands for the input in messages. */
async function read(
  { bytes, path, label }: { bytes: Uint8Array; path?: string; label: string },
  flags: InputFlags,
  memoryMb?: number,
): Promise<World> {
  try {
    const { rule, pick, rules = [] } = flags;
    const ruleFolders = [
      ...path ? [diskFolder(path.replace(/[^/\\]*$/, ""), "beside the file")] : [],
      ...rules.map((folder) => diskFolder(folder.replace(/\/?$/, "/"), `in ${folder}`)),
    ];
    const options = { fileName: path, rule, ruleFolders, pick, memoryMb, ...regionsOf(flags) };
    const { world, warnings } = await readWorld(bytes, options);
    for (const warning of warnings) warn(`${label}: ${warning}`);
    return world;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (flags.rule && lacksTable(error)) {
      throw new UsageError(error.message).suggesting(...error.remedies);
    }
    throw new Refusal(describeRefusal(error, label), error.place).suggesting(...error.remedies);
  }
}

/** `prefix` is a folder's path up to its last slash, or "" for the current folder. */
function diskFolder(prefix: string, where: string): RuleFolder {
  return folderOfFiles(
    where,
    (name, maxBytes) => readInFolder(`${prefix}.`, name, maxBytes),
    prefix,
  );
}

/** Refuses a `--rules` that is no folder, which would otherwise show only as a missing table. */
export function checkFolders(folders: readonly string[] = []): void {
  for (const folder of folders) {
    let fault = "it is a file, not a folder";
    try {
      if (Deno.statSync(folder).isDirectory) continue;
    } catch (error) {
      fault = explainFailure(error);
    }
    throw new UsageError(`Cannot use --rules ${folder}: ${fault}`);
  }
}

/**
 * A bad `--rule` is a fault of the command line, and not of the file that it is applied to. A name
 * may yet be found in that file or beside it.
 */
function checkRule(text: string): void {
  try {
    parseRule(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!lacksTable(error)) throw new UsageError(error.message).suggesting(...error.remedies);
  }
}

function lacksTable({ remedies }: Refusal): boolean {
  return remedies.some(({ setting }) => setting === "ruleTable");
}

async function readFirst(
  files: readonly string[],
  memoryMb?: number,
): Promise<{ bytes: Uint8Array; path?: string }> {
  const failures: string[] = [];
  for (const [index, file] of files.entries()) {
    let bytes: Uint8Array | undefined;
    try {
      bytes = await readBytes(file, maxBytesWithin(memoryMb));
    } catch (error) {
      failures.push(`Cannot read ${file}: ${explainFailure(error)}`);
      continue;
    }
    if (!bytes) throw tooLargeForMemory(memoryMb!);
    failures.forEach((failure) => warn(failure));
    const rest = files.slice(index + 1);
    if (rest.length) warn(`Using ${file} and ignoring ${rest.join(", ")}`);
    return { bytes, path: file === "-" ? undefined : file };
  }
  throw new Refusal(failures.join("\n"));
}

/** The bytes of a file; nothing if there are more than `room`. */
async function readBytes(path: string, room: number): Promise<Uint8Array | undefined> {
  // Deno opens /dev/stdin only for a program that has every permission.
  if (path === "-" || path === "/dev/stdin") return await readToEnd(Deno.stdin, 0, room);
  const { isDirectory, size } = Deno.statSync(path);
  if (isDirectory) throw new Deno.errors.IsADirectory();
  using file = Deno.openSync(path);
  return await readToEnd(file, size, room);
}

/** A pipe or a device has no size to go by, and may have no end. */
async function readToEnd(
  source: Pick<Deno.FsFile, "read">,
  size: number,
  room: number,
): Promise<Uint8Array | undefined> {
  let bytes = new Uint8Array();
  for (let length = 0;;) {
    if (Math.max(length, size) > MAX_INPUT_MB * MB) {
      throw new Refusal(`it is larger than the limit of ${MAX_INPUT_MB} MB`);
    }
    if (Math.max(length, size) > room) return undefined;
    if (length === bytes.length) {
      bytes = new Uint8Array(bytes.buffer.transfer(Math.max(size + 1, 2 * length, 2 ** 16)));
    }
    // Deno saves the modules that it has compiled only while it waits, so `readSync` would slow every start.
    const count = await source.read(bytes.subarray(length));
    if (count === null) return bytes.subarray(0, length);
    length += count;
  }
}
