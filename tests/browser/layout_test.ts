import { assertEquals } from "../assert.ts";
import { assertAccessible, browserTest } from "./harness.ts";

browserTest("an unknown address gets an accessible page that leads home", async ({ page }) => {
  assertEquals((await page.goto("/no/such/page")).status(), 404);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await assertAccessible(page);
  }
  await page.getByRole("link", { name: "Browse the gallery" }).click();
  await page.waitForURL("/");
});
