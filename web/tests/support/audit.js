/** @import { Page } from "@playwright/test" */
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/**
 * Checks what is on screen: nothing scrolls or spills sideways, and axe finds nothing serious in either theme.
 * With RUNEHOLD_SHOTS naming a folder, it also leaves a screenshot of each theme there.
 * @type {(page: Page, name: string) => Promise<void>}
 */
export async function audit(page, name) {
  expect.soft(await page.evaluate(tooWide), `${name}: too wide`).toEqual([]);
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.RUNEHOLD_SHOTS;
    if (folder)
      await page.screenshot({ path: `${folder}/${page.viewportSize().width}-${colorScheme}-${name}.png` });
    // Only colours differ between the themes.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    expect.soft(findings, `${name}, ${colorScheme}`).toEqual([]);
  }
}

/** The map alone is meant to be panned. */
export function tooWide() {
  const boxes = [...document.querySelectorAll("html, .play, .top, .stage, .side, .log, dialog[open]")];
  return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.tagName);
}
