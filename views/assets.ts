import { crc32 } from "node:zlib";
import htmx from "htmx.org/dist/htmx.min.js" with { type: "text" };
import baseCss from "./static/base.css" with { type: "text" };
import baseJs from "./static/base.js" with { type: "text" };
import icon from "./static/icon.svg" with { type: "text" };

/** The static files by name. Imported as text, they go wherever the program is installed. */
export const ASSETS = {
  "htmx.js": htmx,
  "base.css": baseCss,
  "base.js": baseJs,
  "icon.svg": icon,
} as const;

export type AssetName = keyof typeof ASSETS;

/** Changes when any of the files does. */
export const ASSETS_VERSION: string = crc32(Object.values(ASSETS).join()).toString(36);

/** All share one folder, so a page's script can import "./base.js". */
export function assetUrl(name: AssetName): string {
  return `/static/${ASSETS_VERSION}/${name}`;
}
