// The names of @std/assert over node:assert. Where JSR can be reached, this whole file can become
// `export * from "jsr:@std/assert";`.
import strict from "node:assert/strict";

export function assert(condition, message) {
  strict.ok(condition, message);
}

export function assertEquals(actual, expected, message) {
  strict.deepEqual(actual, expected, ...(message ? [message] : []));
}

export function assertNotEquals(actual, expected, message) {
  strict.notDeepEqual(actual, expected, ...(message ? [message] : []));
}

export function assertMatch(actual, pattern, message) {
  strict.match(actual, pattern, ...(message ? [message] : []));
}

export function assertStringIncludes(actual, part, message) {
  strict.ok(actual.includes(part), message ?? `Expected ${JSON.stringify(part)} in: ${actual}`);
}

function checkError(error, type, part) {
  if (type && !(error instanceof type)) throw error;
  if (part) assertStringIncludes(error.message, part);
  return error;
}

export function assertThrows(action, type, part) {
  try {
    action();
  } catch (error) {
    return checkError(error, type, part);
  }
  strict.fail("Expected the function to throw");
}

export async function assertRejects(action, type, part) {
  try {
    await action();
  } catch (error) {
    return checkError(error, type, part);
  }
  strict.fail("Expected the promise to be rejected");
}
