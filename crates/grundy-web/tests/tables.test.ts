import { expect } from "@playwright/test";
import { test } from "./page";

const ROWS = Array.from({ length: 200 }, (_, n) => `${n} ${n % 5}`).join("\r\n");

test("a pasted table gets its formula, and stays after a reload", async ({ grundy, page }) => {
  await grundy.choose("From a table");
  await page.getByRole("textbox", { name: "Your table" }).fill(ROWS);
  await expect(grundy.formula).toHaveText("f(n) = n % 5");
  await expect(grundy.badge).toHaveText("Unproved");
  await page.reload();
  await expect(grundy.formula).toHaveText("f(n) = n % 5");
});

test("a file that PowerShell wrote can be dropped anywhere", async ({ grundy, page }) => {
  const strings = Array.from({ length: 510 }, (_, index) => (index + 2).toString(2).slice(1));
  const text = strings
    .map((own) => `${own} ${own.replaceAll("0", "").length % 2 ? "Alice" : "Bob"}`)
    .join("\r\n");
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "out.txt"));
      return transfer;
    },
    [...Buffer.from(`\uFEFF${text}`, "utf16le")],
  );
  await grundy.editor.dispatchEvent("drop", { dataTransfer });
  await expect(grundy.formula).toHaveText(/^f\(a\) = (xor\(a\)|sum\(a\) % 2)/);
  await grundy.choose("From rules");
  await expect(grundy.formula).toHaveText("f(n) = n % 4");
});

test("a long file is read without being shown", async ({ grundy, page }) => {
  await grundy.choose("From a table");
  const buffer = Buffer.from(Array.from({ length: 50_000 }, (_, n) => `${n} ${n % 3}\n`).join(""));
  await page.locator("input[type=file]").setInputFiles({ name: "long.txt", mimeType: "text/plain", buffer });
  await expect(grundy.formula).toHaveText("f(n) = n % 3");
  await expect(grundy.region("Your table")).toContainText("long.txt is too long to show");
});

test("a table that can be read in two ways asks which", async ({ grundy, page }) => {
  await grundy.choose("From a table");
  const grid = Array.from({ length: 16 }, (_, a) => Array.from({ length: 16 }, (_, b) => a ^ b).join(" "));
  await page.getByRole("textbox", { name: "Your table" }).fill(grid.join("\n"));
  await expect(page.getByRole("alert")).toContainText("--grid");
  await page.getByRole("combobox", { name: "Shape" }).selectOption("a grid (--grid)");
  await expect(grundy.formula).toHaveText("f(a, b) = a ^ b");
});
