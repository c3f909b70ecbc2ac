import { expect } from "@playwright/test";
import { test } from "./page";

test("pointing at a plot gives the position and its value", async ({ grundy, page }) => {
  await grundy.settled();
  await page.mouse.move(...(await grundy.dot(4)));
  await expect(grundy.readout).toHaveText("n = 6: value 2, the first player wins");
  await grundy.choose("Most");
  await expect(grundy.chart.locator(".plot .loss")).toHaveCount(250);
});

test("a heat map has a slider for the third number", async ({ grundy, page }) => {
  await grundy.type("(a, b, c) -> (a - k, b, c) or (a, b - k, c) or (a, b, c - k) for k in 1..=a + b + c");
  const cells = grundy.chart.locator(".map > g");
  for (const c of [0, 9]) {
    await page.getByRole("slider", { name: "c" }).fill(String(c));
    await expect(cells).toHaveText(
      Array.from({ length: 400 }, (_, index) => String((index % 20) ^ Math.floor(index / 20) ^ c)),
    );
  }
  await cells.nth(5 * 20 + 3).hover();
  await expect(grundy.readout).toHaveText("a = 3, b = 5, c = 9: value 15, the first player wins");
});

test("each kind of position has its picture", async ({ grundy, page }) => {
  await grundy.button("HDU domination").click();
  await page.getByRole("combobox", { name: "Kind of position" }).selectOption("cycle");
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await grundy.chart.press("ArrowRight");
  await expect(grundy.readout).toContainText("cycle(1)");
});

test("a game on lists shows its lost inputs, and one can be played", async ({ grundy }) => {
  await grundy.button("Nim").click();
  await grundy.settled();
  await grundy.button("[0, 1, 1]").hover();
  await expect(grundy.readout).toHaveText("a = [0, 1, 1]: value 0, the first player loses");
  await grundy.button("[0, 1, 1]").click();
  await expect(grundy.play.getByRole("status")).toHaveText("Your move, at {0, 1, 1}.");
});
