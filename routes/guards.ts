import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { secureHeaders } from "hono/secure-headers";
import { MB } from "../lib/limits.ts";
import { isLoopback } from "./client.ts";
import type { Deps } from "./deps.ts";
import { problem } from "./problems.tsx";
import { rateLimit } from "./rate_limit.ts";

/** What every request passes, in this order, before it reaches a route. */
export function guards(deps: Deps): MiddlewareHandler[] {
  const { limits, proxy } = deps;
  const isOurs = (origin: string, c: Context): boolean =>
    origin === proxy?.origin || origin === new URL(c.req.url).origin;
  const tooLarge = `The server takes at most ${limits.uploadMb} MB in one request`;
  return [
    secureHeaders({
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
      // Whether the site is always HTTPS is for the proxy to say.
      strictTransportSecurity: false,
      xFrameOptions: "DENY",
    }),
    checkHost(deps),
    rateLimit(deps),
    csrf({ origin: isOurs }),
    bodyLimit({
      maxSize: limits.uploadMb * MB,
      onError: (c) => problem(c, 413, "Too large", tooLarge),
    }),
    checkForm,
  ];
}

/** A foreign site can point its own name at loopback, and would then count as the same origin. */
function checkHost({ loopback, proxy }: Deps): MiddlewareHandler {
  return async (c, next) => {
    const name = URL.parse(c.req.url)?.hostname;
    if (name && (!loopback || isLoopback(name) || name === proxy?.hostname)) return await next();
    const message = "This server does not answer to that host name. " +
      "Use the address that it printed, or start it with --proxy and its public address";
    return await problem(c, 403, "Request refused", message);
  };
}

/** The types that `csrf` judges. It lets others pass, and no route has a use for them. */
const FORM_TYPES = /^(application\/x-www-form-urlencoded|multipart\/form-data|text\/plain)\b/i;

/** Hono keeps the body once it is read, so no route meets one that is cut off or malformed. */
const checkForm: MiddlewareHandler = async (c, next) => {
  if (c.req.method !== "POST") return await next();
  if (!FORM_TYPES.test(c.req.header("Content-Type") || "text/plain")) {
    return await problem(c, 415, "Request refused", "The server takes only forms");
  }
  try {
    await c.req.parseBody();
  } catch {
    return await problem(c, 400, "Request refused", "The form arrived damaged or incomplete");
  }
  await next();
};
