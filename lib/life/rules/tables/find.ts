// Finds the table that a name stands for. Nothing here opens a file: the caller supplies the folders.
import { givesStep, tableRule } from "../families/table.ts";
import type { Rule } from "../rule.ts";
import { type Section, splitSections } from "./read.ts";

/** The text of a rule file. */
export interface RuleFile {
  readonly text: string;
  /** Names it in a refusal. Left out if the rule is in the same file as the pattern. */
  readonly path?: string;
  /** The line of its file on which the text starts; 1 by default. */
  readonly firstLine?: number;
}

/** Somewhere that rule files may be: a folder, a zip, or the end of a pattern's own file. */
export interface RuleFolder {
  /** Ends the sentence "We looked ...", as "in the zip" does. */
  readonly where: string;
  /** The file of a name such as `Codd.rule`, which is never a path; nothing if there is none. */
  open(fileName: string): RuleFile | undefined;
}

/** The name on the `@RULE` line that opens a rule file. */
export function ruleNameOf({ text }: RuleFile): string {
  return /^\s*@RULE[^\S\r\n]+(.*)/i.exec(text)?.[1].trim() ?? "";
}

/** A folder of texts, each known by its `@RULE` line. Letter case is ignored, as on Windows. */
export function ruleFolderOf(where: string, files: readonly RuleFile[]): RuleFolder {
  const fileNameOf = (file: RuleFile): string => `${ruleNameOf(file)}.rule`.toLowerCase();
  return { where, open: (name) => files.find((file) => fileNameOf(file) === name.toLowerCase()) };
}

/** Where to find a rule's own table again, if it has one. */
export function ownTableOf({ definition }: Pick<Rule, "definition">): RuleFolder[] {
  return definition ? [ruleFolderOf("in the table in use", [{ text: definition }])] : [];
}

/** These names always mean our own rules, whatever files there are. */
const RESERVED = /^(Life|WireWorld|LifeHistory)$/i;

/** Names that could lead out of a folder, or that some file system does not allow. */
const NOT_A_FILE_NAME = /^$|^\.|[\p{Cc}/\\:*?"<>|]|^.{250}/u;

/** Golly has these in its code, and so ships no table for them. */
const BUILT_INTO_GOLLY = /^(JvN29|Nobili32|Hutton32)$/i;

/** Whether `findTable` would look for this name at all. */
export function canNameTable(name: string): boolean {
  return !RESERVED.test(name) && !NOT_A_FILE_NAME.test(name);
}

/** The rule of the first folder that has a table or a tree of this name. */
export function findTable(name: string, folders: readonly RuleFolder[]): Rule | undefined {
  if (!canNameTable(name)) return undefined;
  for (const folder of folders) {
    const sections = sectionsIn(folder, name);
    if (sections.some(givesStep)) return tableRule(name, withSharedLooks(sections, name, folders));
  }
}

/** Says where `findTable` looked in vain, for the refusal of an unknown name. */
export function whereWeLooked(name: string, folders: readonly RuleFolder[]): string {
  if (!canNameTable(name)) return "A table's name is never a path";
  const lacking = folders.find((folder) => folder.open(`${name}.rule`));
  if (lacking) return `We found ${name}.rule ${lacking.where}, but it has no @TABLE or @TREE`;
  const places = [...folders.map(({ where }) => where), "among our own rules"];
  const reason = BUILT_INTO_GOLLY.test(name)
    ? "Golly has it built in, but here it needs a table. "
    : "";
  return `${reason}We looked for ${name}.rule ${places.join(", then ")}`;
}

/** A `.rule` file that has the step, or else the older `.table` or `.tree` with its `.colors`. */
function sectionsIn(folder: RuleFolder, name: string): Section[] {
  const open = (extension: string): Section[] => {
    const file = folder.open(`${name}.${extension}`);
    return file ? splitSections(file.text, { ...file, opening: extension.toUpperCase() }) : [];
  };
  const sections = open("rule");
  if (sections.some(givesStep)) return sections;
  for (const extension of ["table", "tree"]) {
    const step = open(extension);
    if (step.length > 0) return [...sections, ...step, ...open("colors")];
  }
  return sections;
}

/** Rules such as `Worm-1` and `Worm-2` take the names and colours that they lack from `Worm-shared`. */
function withSharedLooks(own: Section[], name: string, folders: readonly RuleFolder[]): Section[] {
  const missing = ["NAMES", "COLORS"].filter((wanted) => !own.some(({ name }) => name === wanted));
  if (missing.length === 0 || !name.includes("-")) return own;
  for (const folder of folders) {
    const file = folder.open(name.replace(/[^-]*$/, "shared.rule"));
    if (!file) continue;
    return [...own, ...splitSections(file.text, file).filter(({ name }) => missing.includes(name))];
  }
  return own;
}
