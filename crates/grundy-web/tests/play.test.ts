import { expect } from "@playwright/test";
import { test } from "./page";

test("a game from a cell is won by the hints", async ({ grundy, page }) => {
  await grundy.settled();
  await page.mouse.click(...(await grundy.dot(4)));
  const moves = grundy.play.getByRole("group", { name: "Your moves" }).getByRole("button");
  await expect(moves).toHaveText(["→ 5", "→ 4", "→ 3"]);
  await grundy.play.getByRole("checkbox", { name: "Show which moves win" }).check();
  await expect(moves).toHaveText(["→ 5 loses", "→ 4 ✓ wins", "→ 3 loses"]);
  await grundy.button("→ 4 ✓ wins").click();
  await grundy.button("→ 0 ✓ wins").click();
  await expect(grundy.play.getByRole("status")).toContainText("You win.");
});

test("the engine punishes a mistake, and undo takes it back", async ({ grundy }) => {
  await grundy.start("5");
  await grundy.button("→ 2").click();
  await expect(grundy.play.getByRole("status")).toContainText("The engine wins.");
  await grundy.button("Undo").click();
  await expect(grundy.play.getByRole("status")).toHaveText("Your move, at 5.");
  await grundy.choose("Engine starts");
  await expect(grundy.play.getByRole("status")).toHaveText("Your move, at 4.");
});

test("a statement's sample can be typed", async ({ grundy }) => {
  await grundy.type("given a in lists(0..); [x, ..] -> [..] gain x; [.., x] -> [..] gain x");
  await expect(grundy.play.getByRole("status")).toBeVisible();
  await grundy.start("4 5 1 3");
  await grundy.play.getByRole("checkbox").check();
  await expect(grundy.play.getByRole("status")).toContainText("your lead at +3");
  await expect(grundy.button("→ [4, 5, 1] gain 3 ✓ +3")).toBeVisible();
  await grundy.start("4 five");
  await expect(grundy.play.getByRole("alert")).toContainText("five");
});

test("a position that is too large to play is solved", async ({ grundy }) => {
  await grundy.settled();
  await grundy.start("1000000000000000003");
  await expect(grundy.play).toContainText("winning move: 1000000000000000003 -> 1000000000000000000");
});
