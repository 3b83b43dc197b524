/**
 * The steps from an empty file to today's schema; a file's `user_version` counts those it has had.
 * A released step never changes: add another.
 */
export const MIGRATIONS: readonly string[] = [
  `
  `,
];
