import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { csrf } from "hono/csrf";
import { secureHeaders } from "hono/secure-headers";
import { MB } from "../lib/limits.ts";
import type { Deps } from "./deps.ts";
import { problem } from "./problems.tsx";

/** What every request passes before it reaches a route. */
export function guards({ limits }: Deps): MiddlewareHandler[] {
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
      referrerPolicy: "same-origin",
      strictTransportSecurity: false,
    }),
    csrf(),
    bodyLimit({
      maxSize: limits.uploadMb * MB,
      onError: (c) => problem(c, 413, "Too large", `The limit is ${limits.uploadMb} MB`),
    }),
  ];
}
