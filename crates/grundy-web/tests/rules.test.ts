import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DOMAINS, FUNCTIONS, nameOf } from "../page/editor/vocabulary";
import { EXAMPLES } from "../page/rules/examples";
import { byCommand, byPage, command, gamesIn, plain } from "./command";
import { FILE, SLOW, test } from "./page";

let program: string;

test.beforeAll(() => {
  program = command("dev");
});

test("the page is at most 2 MB compressed", () => {
  expect(gzipSync(readFileSync(FILE)).length).toBeLessThanOrEqual(2_000_000);
});

test("it opens on a game that is solved", async ({ grundy }) => {
  await expect(grundy.formula).toHaveText("f(n) = n % 4");
  await expect(grundy.badge).toHaveText("Proved");
  await expect(grundy.chart).toBeInViewport();
  await expect(grundy.region("The language").getByText("Each option is a move")).toBeInViewport();
});

for (const { name, statement, game } of EXAMPLES) {
  test(`the example ${name} gets the command's report`, async ({ grundy }) => {
    const expected = byCommand(program, game).words;
    await grundy.settled();
    await grundy.button("New").click();
    await grundy.button(name).click();
    await expect(grundy.region("Rules")).toContainText(statement);
    await grundy.settled();
    expect(plain(await grundy.region("Formula").locator(".report").innerText())).toBe(expected);
    await expect(grundy.play.getByRole("status")).toContainText("Your move");
    await expect(grundy.page.getByRole("alert")).toHaveCount(0);
  });
}

test("other games get the command's report too", async ({ grundy }) => {
  const games = ["games", "lists"].flatMap((file) => gamesIn(`crates/grundy-prove/benches/${file}.txt`));
  await grundy.settled();
  for (const [name, game] of games.filter((_, index) => index % 6 === 0)) {
    expect((await byPage(grundy.page, game)).words, name).toBe(byCommand(program, game).words);
  }
});

test("words are coloured and completed", async ({ grundy, page }) => {
  await grundy.type("n -> n - d for d in ");
  await expect(grundy.editor.locator(".tok-keyword")).toHaveText(["->", "for", "in"]);
  await page.keyboard.type("div");
  await page.getByRole("option", { name: "divisors(n)" }).click();
  await page.keyboard.type("n) if d < n");
  await page.keyboard.press("Enter");
  await page.keyboard.type("where n >= 1");
  await expect(grundy.editor.locator(".cm-line")).toHaveText([
    "n -> n - d for d in divisors(n) if d < n",
    "where n >= 1",
  ]);
  await expect(grundy.formula).toContainText("ctz(n)");
});

test("the engine knows each word of the reference", async ({ grundy, page }) => {
  const complaint = async (rules: string) => {
    await grundy.type(rules);
    return page.getByRole("alert").first().innerText();
  };
  // Each has a mistake, which for a word that is not known is another one.
  for (const [words, rulesWith] of [
    [FUNCTIONS, (name: string) => `given a in lists(0..); a -> ${name}(b)`],
    [DOMAINS, (name: string) => `given a in ${name}(b); a -> a`],
  ] as const) {
    const unknown = await complaint(rulesWith("mystery"));
    for (const name of words.map(nameOf)) {
      expect(await complaint(rulesWith(name)), name).not.toBe(unknown.replace("mystery", name));
    }
  }
});

test("a mistake is underlined where it is", async ({ grundy, page }) => {
  await grundy.type("# 石子 😀\nn -> n - oops");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops");
  await expect(page.getByRole("alert")).toContainText("Line 2");
  await expect(grundy.region("Formula")).toHaveCount(0);
  await grundy.type("n -> n - 1");
  await expect(grundy.formula).toHaveText("f(n) = n % 2");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a fault that shows only in play is told once", async ({ grundy, page }) => {
  await grundy.type("n -> n");
  await expect(page.getByRole("alert")).toHaveText([/cycle/]);
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(1);
});

test("the table comes first, and long work can be stopped and taken up again", async ({ grundy, page }) => {
  await grundy.type(SLOW);
  await expect(grundy.chart).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(grundy.badge).toHaveCount(0);
  await grundy.button("Stop").click();
  await expect(grundy.region("Formula")).toContainText("Stopped");
  await grundy.button("Try again").click();
  await expect(grundy.badge).toBeVisible();
});

test("typing ends old work, and no frame has an answer for other rules", async ({ grundy, page }) => {
  await grundy.type(SLOW);
  await expect(page.getByRole("progressbar")).toBeVisible();
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await grundy.type("n -> n - k for k in 1..=1");
  await ended;
  const frames = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const look = () => {
      const [rules, formula] = [".rules .cm-content", ".formula"].map(
        (own) => document.querySelector(own)?.textContent,
      );
      if (formula) seen.add(`${rules?.split("=")[1] ?? ""}: ${formula}`);
      requestAnimationFrame(look);
    };
    look();
    return seen;
  });
  await page.keyboard.type("2", { delay: 20 });
  const shown = () => frames.evaluate((own) => [...own]);
  await expect.poll(shown).toContain("12: f(n) = n % 13");
  for (const key of ["Backspace", "3", "Backspace", "4", "Backspace", "5"])
    await page.keyboard.press(key, { delay: 15 });
  await expect.poll(shown).toContain("15: f(n) = n % 16");
  const seen = await shown();
  expect(seen).toEqual(seen.map((own) => `${parseInt(own)}: f(n) = n % ${parseInt(own) + 1}`));
});
