import { Hono } from "hono";
import { ASSETS, ASSETS_VERSION, assetUrl } from "../views/assets.ts";

const TYPES: Readonly<Record<string, string>> = {
  css: "text/css; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  svg: "image/svg+xml",
};

/** Stylesheets, scripts and the icon. An address names its version, so it can be cached for good. */
export function staticRoutes(): Hono {
  const files = new Map<string, string>(Object.entries(ASSETS));
  return new Hono()
    .get("/favicon.ico", (c) => c.redirect(assetUrl("icon.svg")))
    .get("/static/:version/:name", (c) => {
      const { version, name } = c.req.param();
      const text = files.get(name);
      if (text === undefined) return c.notFound();
      return c.body(text, 200, {
        "Content-Type": TYPES[name.split(".").at(-1)!],
        "Cache-Control": version === ASSETS_VERSION ? "max-age=31536000, immutable" : "no-cache",
      });
    });
}
