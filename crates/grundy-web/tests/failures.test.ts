import { expect } from "@playwright/test";
import config from "../playwright.config";
import { SLOW, test } from "./page";

// WebAssembly gets 32 MiB, which is enough only for small games.
test.use({ launchOptions: { ...config.use?.launchOptions, args: ["--js-flags=--wasm-max-mem-pages=512"] } });

test("running out of memory gives a message, and the next request works", async ({ grundy, page }) => {
  await grundy.type(SLOW);
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await grundy.type("n -> n - 1");
  await expect(grundy.formula).toHaveText("f(n) = n % 2");
});

test("a crash of a worker gives a message, and the next request works", async ({ grundy, page }) => {
  await grundy.settled();
  // The workers at hand throw at their next request, and new ones are sound.
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      JSON.stringify = () => {
        throw new RangeError("planted");
      };
    });
  }
  await grundy.start("7");
  await expect(page.getByRole("alert")).toHaveText("The engine crashed (RangeError: planted)");
  await expect(async () => {
    await grundy.start("9");
    await expect(grundy.play.getByRole("status")).toHaveText("Your move, at 9.", { timeout: 2000 });
  }).toPass();
});
