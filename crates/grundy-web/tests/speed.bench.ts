// `npm run bench` times the page. `GAMES` may name other files of games, with commas between them.

import { expect } from "@playwright/test";
import { median, sum } from "d3-array";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { byCommand, byPage, command, gamesIn } from "./command";
import { ADDRESS, FILE, test } from "./page";

const FILES =
  process.env.GAMES ?? "crates/grundy-prove/benches/games.txt,crates/grundy-prove/benches/lists.txt";
const RUNS = 7;
/** Below this many milliseconds, most of the page's time is its picture, and starting the engine. */
const LONG = 200;

const ms = (time = NaN) => `${time.toFixed(0).padStart(5)} ms`;

test("opening and typing", async ({ browser }) => {
  const [openings, keys]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      addEventListener("keydown", () => performance.mark("key"), { capture: true });
      new MutationObserver(() => {
        const formula = document.querySelector(".formula")?.textContent;
        if (formula) performance.mark(formula);
      }).observe(document, { subtree: true, childList: true });
    });
    const timeOf = async (mark: string) => {
      const time = await page.waitForFunction(
        (name) => performance.getEntriesByName(name)[0]?.startTime,
        mark,
      );
      return (await time.jsonValue()) ?? NaN;
    };
    await page.goto(ADDRESS);
    openings.push(await timeOf("f(n) = n % 4"));
    await page.getByRole("textbox", { name: "Rules" }).press("ControlOrMeta+End");
    await page.evaluate(() => performance.clearMarks("key"));
    await page.keyboard.press("0");
    keys.push((await timeOf("f(n) = n % 31")) - (await timeOf("key")));
    await page.close();
  }
  console.log(`compressed: ${gzipSync(readFileSync(FILE)).length} bytes`);
  console.log(`first formula: ${ms(median(openings))}; after a key: ${ms(median(keys))}`);
  expect(keys).toHaveLength(RUNS);
});

for (const file of FILES.split(",")) {
  test(`beside the command: ${file}`, async ({ grundy }) => {
    const program = command("release");
    const times: [page: number, command: number][] = [];
    await grundy.settled();
    for (const [name, game] of gamesIn(file)) {
      const [page, native] = [await byPage(grundy.page, game), byCommand(program, game)];
      expect.soft(page.words, name).toBe(native.words);
      times.push([page.milliseconds, native.milliseconds]);
      console.log(
        name.padEnd(20),
        ms(page.milliseconds),
        ms(native.milliseconds),
        (page.milliseconds / native.milliseconds).toFixed(2),
      );
    }
    const long = times.filter(([, native]) => native >= LONG).map(([page, native]) => page / native);
    console.log(
      `in all: ${(sum(times, ([page]) => page) / sum(times, ([, native]) => native)).toFixed(2)} times`,
    );
    console.log(`long games: ${Math.min(...long).toFixed(2)} to ${Math.max(...long).toFixed(2)} times`);
  });
}
