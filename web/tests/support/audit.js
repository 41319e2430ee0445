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
  expect.soft(await page.evaluate(outOfReach), `${name}: out of reach`).toEqual([]);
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
  const boxes = [
    ...document.querySelectorAll(
      "html, .play, .top, .stage, .page, .side, .feed, .dock, dialog[open] .content",
    ),
  ];
  return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.tagName);
}

/** The parts of a board, and the ways on, that are cut off, covered, or too small to tap. */
export function outOfReach() {
  if (document.querySelector("dialog[open]")) return [];
  const parts = ".works > *, .works :is(button, select, input), .exit, .revealed .mural, .tabs button";
  const isAt = (part, x, y) => part.contains(document.elementFromPoint(x, y));
  // A watched board takes no taps, by design.
  return [...document.querySelectorAll(parts)]
    .filter((part) => part.checkVisibility() && !part.matches(".unseen, .watched *"))
    .filter((part) => {
      const { left, right, top, bottom, width, height } = part.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      const whole =
        isAt(part, x, top + 2) &&
        isAt(part, x, bottom - 2) &&
        isAt(part, left + 2, y) &&
        isAt(part, right - 2, y);
      const cut = part.matches(".exit") && part.scrollWidth > part.clientWidth;
      return !whole || cut || (part.matches("button") && Math.min(width, height) < 20);
    })
    .map((part) => part.ariaLabel ?? `${part.className} ${part.textContent}`);
}
