/**
 * Makes a function that imports one of `Modules`, by its path from the caller. Before it runs anything,
 * Deno reads every module that an `import("...")` names outright, and all that those import; this
 * keeps what few jobs need out of every start.
 */
export function lateImporter<Modules>(
  caller: ImportMeta,
): <Path extends keyof Modules & string>(path: Path) => Promise<Modules[Path]> {
  return (path) => import(caller.resolve(path));
}
