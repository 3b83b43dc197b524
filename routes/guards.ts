// What every request passes before it reaches a route.
import type { Context, MiddlewareHandler } from "hono";
import { csrf } from "hono/csrf";
import { secureHeaders } from "hono/secure-headers";
import { bodyGuards, meterUploads } from "./body_guards.ts";
import { clientAddress, clientOf, isLoopback } from "./client.ts";
import type { Deps } from "./deps.ts";
import { problem } from "./problems.tsx";

/** The guards, in the order in which a request meets them. */
export function guards(deps: Deps): MiddlewareHandler[] {
  const isOurs = (origin: string, c: Context): boolean =>
    origin === deps.proxy?.origin || origin === new URL(c.req.url).origin;
  return [
    ...deps.quiet ? [] : [logRequests(deps)],
    SECURE_HEADERS,
    meterUploads(deps),
    checkHost(deps),
    limitRate(deps),
    csrf({ origin: isOurs }),
    ...bodyGuards(deps),
  ];
}

/** One line a request: time, client, method, path, status and milliseconds. */
function logRequests(deps: Deps): MiddlewareHandler {
  return async (c, next) => {
    const started = performance.now();
    // The address is read first, since the connection may be gone by the time of the reply.
    const request = [clientAddress(c, deps), c.req.method, c.req.path].map(escapeForLog).join(" ");
    await next();
    const took = (performance.now() - started).toFixed(1);
    deps.log(`${new Date(deps.now()).toISOString()} ${request} ${c.res.status} ${took}ms`);
  };
}

/** Keeps a visitor's text from forging a field or a line, and from sending codes to a terminal. */
function escapeForLog(text: string): string {
  return text.slice(0, 200).toWellFormed().replace(/[^!-~]+/g, encodeURIComponent);
}

const SECURE_HEADERS = secureHeaders({
  // No inline script, and no style attribute or element.
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    imgSrc: ["'self'", "data:"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
  // Under the default, "no-referrer", a browser sends its own forms with `Origin: null`.
  referrerPolicy: "same-origin",
  // Only the proxy knows whether the site is always served over HTTPS.
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  // Each header costs every reply some time, and these do nothing here in today's browsers.
  originAgentCluster: false,
  removePoweredBy: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
});

/**
 * Defeats DNS rebinding: a foreign site can point its own name at loopback, and a browser would then
 * let its scripts use this server as their own origin.
 */
function checkHost({ loopback, proxy }: Deps): MiddlewareHandler {
  return async (c, next) => {
    const name = URL.parse(c.req.url)?.hostname;
    if (name && (!loopback || isLoopback(name) || name === proxy?.hostname)) return await next();
    const message = "This server does not answer to that host name. " +
      "Use the address that it printed, or start it with --proxy and its public address";
    return await problem(c, 403, "Request refused", message);
  };
}

/** Counts each client's requests in the current second, and refuses those past its limit. */
function limitRate(deps: Deps): MiddlewareHandler {
  const { limits, now } = deps;
  const counts = new Map<string, number>();
  let countedSecond = 0;
  return async (c, next) => {
    const second = Math.floor(now() / 1000);
    if (second !== countedSecond) counts.clear();
    countedSecond = second;

    const client = clientOf(c, deps);
    const limit = isLoopback(client) ? limits.loopbackRate : limits.rate;
    const count = (counts.get(client) ?? 0) + 1;
    counts.set(client, count);
    if (count <= limit) return await next();
    c.header("Retry-After", "1");
    const message = `The server takes ${limit} requests a second from one address. Wait a moment`;
    return await problem(c, 429, "Too many requests", message);
  };
}
