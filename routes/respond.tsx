import type { Context } from "hono";
import { html } from "hono/html";
import type { Child } from "hono/jsx";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { type ExportFormat, EXPORTS } from "../lib/life/render/exports/export.ts";
import { Layout, type Page } from "../views/layout.tsx";

/** Tells our replies from those of a proxy or a captive portal, which static/base.js never shows. */
const OURS = { "Tessera-Reply": "1" };

/** Whether htmx asked, and for a part of a page. */
export function wantsFragment(c: Context): boolean {
  return c.req.header("HX-Request") === "true" && c.req.header("HX-Request-Type") !== "full";
}

/** What a route returns. */
export type Reply = Response | Promise<Response>;

interface Answer extends Page {
  /** What goes in the page's `<main>`. */
  readonly content: Child;
  /** What htmx gets instead of the page; `content` by default. */
  readonly fragment?: Child;
  readonly status?: ContentfulStatusCode;
}

/** The whole page for a browser or, from the same URL, the fragment for htmx. */
export function respond(c: Context, answer: Answer): Reply {
  const { content, fragment = content, status = 200, ...page } = answer;
  const body = wantsFragment(c) ? html`${fragment}` : <Layout {...page}>{content}</Layout>;
  return c.html(body, status, { ...OURS, "Cache-Control": "no-store", Vary: "HX-Request" });
}

/** Sends the browser to another page, whether it asked through htmx or with a plain form. */
export function redirect(c: Context, address: string): Response {
  return wantsFragment(c)
    ? c.body(null, 204, { ...OURS, "HX-Redirect": address })
    : c.redirect(address, 303);
}

/** A file for the browser to save. `stem` is its name without the extension, in plain characters. */
export function sendFile(
  c: Context,
  bytes: Uint8Array<ArrayBuffer>,
  stem: string,
  format: ExportFormat,
): Response {
  const { mediaType, extension } = EXPORTS[format];
  return c.body(bytes, 200, {
    "Content-Type": mediaType,
    "Content-Disposition": `attachment; filename="${stem}.${extension}"`,
  });
}
