import type { MiddlewareHandler } from "hono";
import { clientAddress, isLoopback } from "./client.ts";
import type { Deps } from "./deps.ts";
import { problem } from "./problems.tsx";

/** Counts each client's requests in the current second, and refuses those past its limit. */
export function rateLimit(deps: Deps): MiddlewareHandler {
  const { limits, now } = deps;
  const counts = new Map<string, number>();
  let countedSecond = 0;
  return async (c, next) => {
    const second = Math.floor(now() / 1000);
    if (second !== countedSecond) counts.clear();
    countedSecond = second;

    const client = clientAddress(c, deps);
    const limit = isLoopback(client) ? limits.loopbackRate : limits.rate;
    const count = (counts.get(client) ?? 0) + 1;
    counts.set(client, count);
    if (count <= limit) return await next();
    c.header("Retry-After", "1");
    const message = `The server takes ${limit} requests a second from one address. Wait a moment`;
    return await problem(c, 429, "Too many requests", message);
  };
}
