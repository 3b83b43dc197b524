import { crc32 } from "node:zlib";
import htmx from "htmx.org/dist/htmx.min.js" with { type: "text" };
import css2048 from "./static/2048.css" with { type: "text" };
import grid2048 from "./static/2048_grid.css" with { type: "text" };
import js2048 from "./static/2048.js" with { type: "text" };
import time2048 from "./static/2048_time.js" with { type: "text" };
import baseCss from "./static/base.css" with { type: "text" };
import baseBoxesCss from "./static/base_boxes.css" with { type: "text" };
import baseControlsCss from "./static/base_controls.css" with { type: "text" };
import baseJs from "./static/base.js" with { type: "text" };
import homeCss from "./static/home.css" with { type: "text" };
import icon from "./static/icon.svg" with { type: "text" };
import lessonCss from "./static/lesson.css" with { type: "text" };
import lessonJs from "./static/lesson.js" with { type: "text" };
import iconsCss from "./static/icons.css" with { type: "text" };
import liveJs from "./static/live.js" with { type: "text" };
import sketchpadCss from "./static/sketchpad.css" with { type: "text" };
import sketchpadJs from "./static/sketchpad.js" with { type: "text" };
import workbenchCss from "./static/workbench.css" with { type: "text" };
import workbenchJs from "./static/workbench.js" with { type: "text" };
import workbenchEditorJs from "./static/workbench_editor.js" with { type: "text" };
import workbenchFilesJs from "./static/workbench_files.js" with { type: "text" };
import workbenchPanelCss from "./static/workbench_panel.css" with { type: "text" };
import workbenchPanelJs from "./static/workbench_panel.js" with { type: "text" };
import workbenchPointerJs from "./static/workbench_pointer.js" with { type: "text" };

/** The static files by name. Imported as text, they go wherever the program is installed. */
export const ASSETS = {
  "htmx.js": htmx,
  "base.css": baseCss + baseControlsCss + baseBoxesCss,
  "base.js": baseJs,
  "home.css": homeCss,
  "icon.svg": icon,
  "2048.css": css2048 + grid2048,
  "2048.js": js2048,
  "2048_time.js": time2048,
  "lesson.css": sketchpadCss + lessonCss,
  "lesson.js": lessonJs,
  "live.js": liveJs,
  "sketchpad.js": sketchpadJs,
  "workbench.css": iconsCss + sketchpadCss + workbenchCss + workbenchPanelCss,
  "workbench.js": workbenchJs,
  "workbench_editor.js": workbenchEditorJs,
  "workbench_files.js": workbenchFilesJs,
  "workbench_panel.js": workbenchPanelJs,
  "workbench_pointer.js": workbenchPointerJs,
} as const;

export type AssetName = keyof typeof ASSETS;

/** Changes when any of the files does. */
export const ASSETS_VERSION: string = crc32(Object.values(ASSETS).join()).toString(36);

/** All share one folder, so a page's script can import "./base.js". */
export function assetUrl(name: AssetName): string {
  return `/static/${ASSETS_VERSION}/${name}`;
}
