import type { MiddlewareHandler } from "hono";
import { clientAddress } from "./client.ts";
import type { Deps } from "./deps.ts";

/** One line a request: time, client, method, path, status and milliseconds. */
export function requestLog(deps: Deps): MiddlewareHandler {
  return async (c, next) => {
    const started = performance.now();
    // The connection may be gone by the time of the reply.
    const request = [clientAddress(c, deps), c.req.method, c.req.path].map(asField).join(" ");
    await next();
    const took = (performance.now() - started).toFixed(1);
    deps.log(`${new Date(deps.now()).toISOString()} ${request} ${c.res.status} ${took}ms`);
  };
}

/** A visitor's text cannot forge a field or a line, or send codes to a terminal. */
function asField(text: string): string {
  return text.slice(0, 200).toWellFormed().replace(/[^!-~]+/g, encodeURIComponent);
}
