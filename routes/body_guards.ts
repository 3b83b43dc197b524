// The limits on the bodies of requests and of downloads: their type and size, how long they take to
// cross, and how much of them the server holds at once.
import { Buffer } from "node:buffer";
import { setImmediate, setTimeout as delay } from "node:timers/promises";
import { MIMEType } from "node:util";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { MB } from "../lib/base/bytes.ts";
import type { Limits } from "../lib/server/limits.ts";
import { clientOf } from "./client.ts";
import type { Deps } from "./deps.ts";
import { problem } from "./problems.tsx";

/**
 * The types that `csrf` checks. It lets others pass, and no route has a use for them. After a comma
 * could come a second type, which the form parser would go by.
 */
const FORM_TYPES =
  /^(application\/x-www-form-urlencoded|multipart\/form-data|text\/plain)\s*(;[^,]*)?$/i;

/** A body up to this size is never counted, so that ticks and moves go on while files are refused. */
const SMALL_BODY_BYTES = 64 * 1024;

/**
 * A refused body is read with a pause after so many bytes, which allows about 100 MB a second, and for a
 * turn of at most so long.
 */
const DISCARD = { bytes: 256 * 1024, pauseMs: 1, turnMs: 1000 };

const DOWNLOAD_CHUNK_BYTES = 256 * 1024;

/** `bodyLimit` reads a chunked body whole, so these come after `meterUploads`. */
export function bodyGuards(deps: Deps): MiddlewareHandler[] {
  const { uploadMb } = deps.limits;
  const tooLarge = `The server takes at most ${uploadMb} MB in one request`;
  return [
    checkType,
    meterDownloads(deps),
    bodyLimit({ maxSize: uploadMb * MB, onError: (c) => problem(c, 413, "Too large", tooLarge) }),
    limitFields(deps.limits),
  ];
}

const checkType: MiddlewareHandler = async (c, next) => {
  if (c.req.method !== "POST") return await next();
  const type = c.req.header("Content-Type") || "text/plain";
  if (!FORM_TYPES.test(type)) {
    return await problem(c, 415, "Request refused", "The server takes only forms");
  }
  if (/^text/i.test(type)) {
    // A script that posts a string sends its form as plain text, which `parseBody` would ignore.
    c.req.raw = new Request(c.req.raw);
    c.req.raw.headers.set("Content-Type", "application/x-www-form-urlencoded");
  }
  return await next();
};

/** A form is parsed on the server's own thread, where millions of tiny fields would take seconds. */
function limitFields({ formFields }: Limits): MiddlewareHandler {
  return async (c, next) => {
    if (c.req.method !== "POST") return await next();
    const body = Buffer.from(await c.req.arrayBuffer());
    // Each field takes at least a byte, so a tick or a move needs no counting.
    if (body.length <= formFields) return await next();
    const type = new MIMEType(c.req.header("Content-Type")!);
    const separator = type.type === "multipart" ? `--${type.params.get("boundary")}` : "&";
    // A multipart form has a separator at each end, and so one more than it has fields.
    let at = body.indexOf(separator);
    for (let count = 0; at >= 0 && count <= formFields; count++) {
      at = body.indexOf(separator, at + 1);
    }
    if (at < 0) return await next();
    return await problem(c, 413, "Too large", `A form may have at most ${formFields} fields`);
  };
}

/**
 * Makes reading a body throw an `HTTPException` once it is late, or the server holds too much. It also
 * disposes of what is left unread, so it comes before every guard that may refuse a request.
 */
export function meterUploads(deps: Deps): MiddlewareHandler {
  const inFlight = new BytesInFlight(deps.limits);
  const leftovers = new Leftovers(deps.limits);
  return async (c, next) => {
    const reader = c.req.raw.body?.getReader();
    if (!reader) return await next();
    const client = clientOf(c, deps);
    const deadline = performance.now() + deps.limits.uploadSeconds * 1000;
    const maxBytes = deps.limits.uploadMb * MB;
    // A large body is counted whole from its start, so one that has no room is refused unread.
    const expected = Math.min(Number(c.req.header("Content-Length")) || maxBytes, maxBytes);
    let received = 0;
    let counted = 0;
    let isWhole = false;

    const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
      const chunk = await readInTime(reader, deadline, deps.limits);
      isWhole = !chunk;
      if (!chunk) return controller.close();
      received += chunk.length;
      if (received > SMALL_BODY_BYTES) {
        if (counted === 0) inFlight.add(client, expected);
        counted = expected;
        // A fast sender always has another chunk ready, and would keep other requests waiting.
        await setImmediate();
      }
      // A copy, since even a chunk of one byte may be a view of a large buffer.
      controller.enqueue(chunk.slice());
    };
    // With no high-water mark nothing is read ahead, so a body of too large a length is never read.
    const body = new ReadableStream({ pull }, { highWaterMark: 0 });
    c.req.raw = new Request(c.req.raw, { body });
    try {
      await next();
    } finally {
      inFlight.remove(client, counted);
      if (c.res.status === 408) {
        c.header("Connection", "close");
        stopReading(reader);
      } else if (!isWhole) leftovers.discard(client, reader, deadline);
    }
  };
}

type BodyReader = ReadableStreamDefaultReader<Uint8Array>;

/** Before the reply is sent, this makes Deno read the rest and drop it. Later it closes the connection. */
function stopReading(reader: BodyReader): void {
  // It fails only if the connection is gone already.
  reader.cancel().catch(() => {});
}

/**
 * Reads the rest of refused bodies and throws it away, since a browser shows no reply until it has sent
 * all. Deno would do that at full speed on the server's own thread. Here each client's bodies take turns,
 * at an easy pace, and one that is late has its connection closed.
 */
class Leftovers {
  /** For each client, the end of the last turn that is asked for. */
  readonly #lastTurns = new Map<string, Promise<unknown>>();

  constructor(readonly limits: Limits) {}

  /** It never rejects, so nobody need wait for it. */
  async discard(client: string, reader: BodyReader, deadline: number): Promise<void> {
    for (let hasMore = true; hasMore;) {
      const start = this.#lastTurns.get(client) ?? Promise.resolve();
      const reading = start.then(() => this.#readForOneTurn(reader, deadline)).catch(() => false);
      // A sender that stalls loses its turn, though its read is still waiting.
      const end = start.then(() => Promise.race([reading, delay(DISCARD.turnMs)]));
      this.#lastTurns.set(client, end);
      hasMore = await reading;
      if (this.#lastTurns.get(client) === end) this.#lastTurns.delete(client);
    }
    stopReading(reader);
  }

  /** Says whether there is more to read, and time for that. */
  async #readForOneTurn(reader: BodyReader, deadline: number): Promise<boolean> {
    const end = Math.min(deadline, performance.now() + DISCARD.turnMs);
    do {
      // The first pause also lets the reply go out.
      await delay(DISCARD.pauseMs);
      for (let bytes = 0; bytes < DISCARD.bytes && performance.now() < end;) {
        const chunk = await readInTime(reader, deadline, this.limits);
        if (!chunk) return false;
        bytes += chunk.length;
      }
    } while (performance.now() < end);
    return end < deadline;
  }
}

/** The next chunk of a body, or nothing at its end. */
async function readInTime(
  reader: BodyReader,
  deadline: number,
  { uploadSeconds, stallSeconds }: Limits,
): Promise<Uint8Array | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<Uint8Array | undefined>();
  const leftMs = Math.max(0, deadline - performance.now());
  const timer = setTimeout(() => {
    const message = leftMs < stallSeconds * 1000
      ? `The upload took longer than the server's limit of ${uploadSeconds} s`
      : `The upload stalled: nothing arrived for ${stallSeconds} s`;
    reject(new HTTPException(408, { message }));
  }, Math.min(leftMs, stallSeconds * 1000));
  reader.read().then(
    ({ value }) => resolve(value),
    () => reject(new HTTPException(400, { message: "The form arrived incomplete" })),
  );
  return await promise.finally(() => clearTimeout(timer));
}

/** Counts a download until its client has read it, and cuts it off if the client stops reading. */
function meterDownloads(deps: Deps): MiddlewareHandler {
  const inFlight = new BytesInFlight(deps.limits);
  return async (c, next) => {
    if (c.req.method !== "GET") return await next();
    const client = clientOf(c, deps);
    await next();
    if (!c.res.headers.has("Content-Disposition")) return;
    const bytes = await c.res.bytes();
    const { length } = bytes;
    if (length <= SMALL_BODY_BYTES) return void (c.res = new Response(bytes, c.res));
    try {
      inFlight.add(client, length);
    } catch (error) {
      // Hono would give the refusal the headers of the file.
      c.res = undefined;
      throw error;
    }
    const release = (): void => inFlight.remove(client, length);
    c.res = new Response(streamUntilStalled(bytes, deps.limits.downloadSeconds, release), c.res);
    c.res.headers.set("Content-Length", String(length));
  };
}

/** Gives bytes as they are read, and lets go of them at their end, a cancel or a pause too long. */
function streamUntilStalled(bytes: Uint8Array, seconds: number, onEnd: () => void): ReadableStream {
  let rest: Uint8Array | undefined = bytes;
  let timer: ReturnType<typeof setTimeout> | undefined;
  function end(): void {
    clearTimeout(timer);
    if (rest) onEnd();
    rest = undefined;
  }
  return new ReadableStream({
    pull(controller): void {
      if (!rest) return controller.close();
      // A copy, since a view would keep the whole file in memory for as long as the socket is open.
      controller.enqueue(rest.slice(0, DOWNLOAD_CHUNK_BYTES));
      rest = rest.subarray(DOWNLOAD_CHUNK_BYTES);
      clearTimeout(timer);
      if (rest.length === 0) end();
      else timer = setTimeout(end, seconds * 1000);
    },
    cancel: end,
  });
}

/** The bytes that the server holds for bodies on their way, in all and for each client. */
class BytesInFlight {
  readonly #byClient = new Map<string, number>();
  #total = 0;

  constructor(readonly limits: Limits) {}

  /** Counts bytes, or throws if they are past a limit. There is always room for one whole file. */
  add(client: string, bytes: number): void {
    const { inFlightMb, addressInFlightMb, uploadMb } = this.limits;
    const isPast = (held: number, limitMb: number): boolean =>
      held > 0 && held + bytes > Math.max(limitMb, uploadMb) * MB;
    const own = this.#byClient.get(client) ?? 0;
    if (isPast(own, addressInFlightMb)) {
      const message = `The server transfers at most ${addressInFlightMb} MB at a time for one ` +
        "address. Try again when the other files have arrived";
      throw new HTTPException(429, { message });
    }
    if (isPast(this.#total, inFlightMb)) {
      const message = "The server is transferring too many files just now: try again in a moment";
      throw new HTTPException(503, { message });
    }
    this.#byClient.set(client, own + bytes);
    this.#total += bytes;
  }

  remove(client: string, bytes: number): void {
    const own = (this.#byClient.get(client) ?? 0) - bytes;
    if (own > 0) this.#byClient.set(client, own);
    else this.#byClient.delete(client);
    this.#total -= bytes;
  }
}
