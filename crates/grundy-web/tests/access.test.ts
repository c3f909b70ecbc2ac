import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { test } from "./page";

async function faultsOf(page: Page) {
  await expect(page.locator("[aria-busy=true], .outdated")).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
  const isTooWide = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join()}`),
    ...(isTooWide ? ["too wide"] : []),
  ];
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
  ["dark", 360],
] as const) {
  test(`each state is accessible: ${colorScheme}, ${width} wide`, async ({ grundy, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await grundy.play.getByRole("checkbox").check();
    await grundy.button("Show code").click();
    await grundy.claim("n % 3");
    expect(await faultsOf(page)).toEqual([]);
    for (const example of ["Take a range", "Scores", "Cards"]) {
      await grundy.button(example).click();
      await grundy.settled();
      expect(await faultsOf(page), example).toEqual([]);
    }
    await grundy.type("n -> n -");
    await expect(page.getByRole("alert")).toBeVisible();
    expect(await faultsOf(page)).toEqual([]);
    await grundy.choose("From a table");
    await page.getByText("How to read it").click();
    await page.getByRole("textbox").fill("0 3 1 4 1 5 9 2 6 5 3 5");
    await grundy.settled();
    expect(await faultsOf(page)).toEqual([]);
  });
}

test("the keyboard alone goes from an example to a won game", async ({ grundy, page }) => {
  await grundy.tabTo(grundy.button("Wythoff"));
  await page.keyboard.press("Enter");
  await grundy.settled();
  await grundy.tabTo(grundy.editor);
  await grundy.tabTo(grundy.chart);
  for (const key of ["ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(grundy.readout).toHaveText("a = 1, b = 1: the first player wins");
  await expect(grundy.play.getByRole("status")).toHaveText("Your move, at (1, 1).");
  await grundy.tabTo(grundy.button("→ (0, 0)"));
  await page.keyboard.press("Enter");
  await expect(grundy.play.getByRole("status")).toContainText("You win.");
  await page.keyboard.press("Tab");
  await expect(grundy.button("Undo")).toBeFocused();
});

test("the theme can be switched, and stays", async ({ grundy, page }) => {
  await grundy.button("Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(20, 22, 26)");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test("a tap reads a cell, and a button plays from it", async ({ grundy }) => {
    await grundy.button("Wythoff").tap();
    await grundy.settled();
    await grundy.chart
      .locator(".map > g")
      .nth(5 * 20 + 3)
      .tap();
    await expect(grundy.readout).toHaveText("a = 3, b = 5: the first player loses");
    await grundy.button("Play from here").tap();
    await expect(grundy.play.getByRole("status")).toHaveText("Your move, at (3, 5).");
  });
});
