interface Parts {
  "../life/rules/spelling.ts": typeof import("../life/rules/spelling.ts");
  "../life/simulation.ts": typeof import("../life/simulation.ts");
  "./fit.ts": typeof import("./fit.ts");
  "./marked.ts": typeof import("./marked.ts");
  "./output_file.ts": typeof import("./output_file.ts");
  "./report.ts": typeof import("./report.ts");
  "./watch/watch.ts": typeof import("./watch/watch.ts");
}

/**
 * Imports a part that few jobs need. Before it runs anything, Deno reads every module that an
 * `import("...")` names outright, and all that those import. It cannot see through a variable.
 */
export function importLate<Path extends keyof Parts>(path: Path): Promise<Parts[Path]> {
  return import(path);
}
