import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ADDRESS, Grundy, test } from "./page";

const OWN = "n -> n - k for k in 1..=2 + 4 if k & 8 == 0 # 100% 石子";
const MARKUP = `<img src=x onerror="console.log('ran')">`;

test("a shared link opens the same game in another browser", async ({ grundy, browser }) => {
  await grundy.type(OWN);
  await grundy.choose("Who wins");
  await grundy.claim("n % 7");
  await grundy.button("Share").click();
  await expect(grundy.button("Link copied")).toBeVisible();
  const link = await grundy.clipboard();
  expect(link).toContain(`${ADDRESS}#rules=${encodeURIComponent(OWN)}`);
  const other = new Grundy(await browser.newPage());
  await other.page.goto(link);
  await expect(other.editor).toHaveText(OWN);
  await expect(other.formula).toHaveText("f(n) = n % 7 != 0");
  await expect(other.region("Your claim").locator(".badge")).toHaveText("Proved");
  await other.page.close();
});

test("a link keeps its + and &, and a damaged one says so", async ({ grundy, page }) => {
  await grundy.open("#rules=n->n-k%20for%20k%20in%201..=1+(3&2)");
  await expect(grundy.editor).toHaveText("n->n-k for k in 1..=1+(3&2)");
  await grundy.open("#rules=n -> n - 1 if n % z");
  await expect(page.getByRole("alert")).toContainText("damaged");
});

test("a reload keeps what was typed, also after a link", async ({ grundy, page }) => {
  await grundy.open(`#rules=${encodeURIComponent("n -> n - 1")}`);
  await expect(grundy.formula).toHaveText("f(n) = n % 2");
  await grundy.type(OWN);
  await expect(page).toHaveURL(ADDRESS);
  await page.reload();
  await expect(grundy.editor).toHaveText(OWN);
  await expect(grundy.formula).toHaveText("f(n) = n % 7");
});

test("no example, link or other tab loses a game", async ({ grundy, page, context }) => {
  await grundy.type(OWN);
  await grundy.button("Wythoff").click();
  await grundy.type("n -> n - 2");
  const other = new Grundy(await context.newPage());
  await other.open();
  await other.type("n -> n - 3");
  await grundy.type("n -> n - 4");
  await grundy.open("#rules=kayles");
  await page.reload();
  await expect(grundy.region("Your games").locator(".draft")).toHaveText(["n -> n - 4", "n -> n - 3", OWN]);
  await grundy.button(`Remove ${OWN}`).click();
  await grundy.button("Bring back the removed game").click();
  await grundy.button(OWN).click();
  await expect(grundy.editor).toHaveText(OWN);
});

test("text from a link or a table stays text", async ({ grundy, page }) => {
  await grundy.open(
    `#rules=${encodeURIComponent(`n -> n - 1 # ${MARKUP}`)}&claim=${encodeURIComponent(MARKUP)}`,
  );
  await expect(grundy.editor).toContainText(MARKUP);
  await expect(grundy.region("Your claim").getByRole("alert")).toBeVisible();
  await grundy.choose("From a table");
  await page.getByRole("textbox", { name: "Your table" }).fill(`0 1\n1 0\n2 ${MARKUP}\n3 0`);
  await expect(page.getByRole("alert")).toContainText("line 3: expected");
  const buffer = Buffer.from("0 ".repeat(200_000));
  await page.locator("input[type=file]").setInputFiles({ name: MARKUP, mimeType: "text/plain", buffer });
  await expect(grundy.region("Your table")).toContainText(MARKUP);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a copy that the browser saves works too", async ({ grundy, browser }, info) => {
  await grundy.settled();
  writeFileSync(info.outputPath("saved.html"), await grundy.page.content());
  const copy = new Grundy(await browser.newPage());
  await copy.page.goto(pathToFileURL(info.outputPath("saved.html")).href);
  await copy.type("n -> n - 1");
  await expect(copy.formula).toHaveText("f(n) = n % 2");
  await copy.page.close();
});

test("without storage it works, and says that nothing is saved", async ({ grundy, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("no room");
    };
  });
  await page.reload();
  await grundy.type("n -> n - 1");
  await expect(grundy.formula).toHaveText("f(n) = n % 2");
  await expect(page.getByRole("alert")).toContainText("does not let the page save");
});
