// A game belongs to the browser that started it, known by a secret in a cookie.
import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";

const COOKIE = "player";
/** The longest that browsers keep a cookie. Every visit renews it. */
const COOKIE_SECONDS = 400 * 86_400;

/** 96 random bits, fit for an address or a cookie. */
export function newSecret(): string {
  return randomBytes(12).toString("base64url");
}

export function ownerOf(c: Context): string | undefined {
  const secret = getCookie(c, COOKIE);
  return secret !== undefined && /^[\w-]{16}$/.test(secret) ? secret : undefined;
}

export function rememberOwner(c: Context, owner: string, proxy: URL | undefined): void {
  setCookie(c, COOKIE, owner, {
    path: "/2048",
    maxAge: COOKIE_SECONDS,
    httpOnly: true,
    sameSite: "Lax",
    secure: proxy?.protocol === "https:",
  });
}
