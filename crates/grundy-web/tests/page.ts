// The built page, as a user finds its parts.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], {
  encoding: "utf8",
});
export const TARGET = (JSON.parse(metadata) as { target_directory: string }).target_directory;
export const FILE = `${TARGET}/web/grundy.html`;
export const ADDRESS = pathToFileURL(FILE).href;

/** It has no formula, and giving up takes seconds. */
export const SLOW = "n -> n - d, n - 2 * d for d in 1..=n / 2";

export class Grundy {
  constructor(readonly page: Page) {}

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }
  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }
  choose(name: string): Promise<void> {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }
  get editor(): Locator {
    return this.page.getByRole("textbox", { name: "Rules" });
  }
  get formula(): Locator {
    return this.region("Formula").locator(".formula");
  }
  get badge(): Locator {
    return this.region("Formula").locator(".badge");
  }
  get chart(): Locator {
    return this.page.getByRole("application");
  }
  get readout(): Locator {
    return this.region("Small positions").getByRole("status");
  }
  get play(): Locator {
    return this.region("Play");
  }

  async open(hash = ""): Promise<void> {
    await this.page.goto(ADDRESS + hash);
  }
  async type(rules: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+A");
    await this.page.keyboard.insertText(rules);
  }
  async claim(formula: string): Promise<void> {
    const box = this.page.getByRole("textbox", { name: "Your formula" });
    if (!(await box.isVisible())) await this.page.getByText("Check a formula of your own").click();
    await box.fill(formula);
  }
  async start(position: string): Promise<void> {
    await this.play.getByRole("textbox").fill(position);
    await this.page.keyboard.press("Enter");
  }
  /** The middle of a dot of the plot, which lets the pointer through to the chart. */
  async dot(index: number): Promise<[x: number, y: number]> {
    const box = await this.chart.locator(".plot circle").nth(index).boundingBox();
    return box ? [box.x + box.width / 2, box.y + box.height / 2] : [NaN, NaN];
  }
  async tabTo(target: Locator): Promise<void> {
    await target.waitFor();
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((own) => own === document.activeElement)) break;
      await this.page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  }
  async settled(): Promise<void> {
    await expect(this.region("Formula").locator(".report")).toBeVisible();
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }
  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Every test also fails on an error of the page, and on any use of the network or of another file. */
export const test = base.extend<{ grundy: Grundy }>({
  grundy: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(ADDRESS))
        faults.push(request.url());
    });
    const grundy = new Grundy(page);
    await grundy.open();
    await use(grundy);
    expect(faults).toEqual([]);
  },
});
