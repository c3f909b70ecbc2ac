import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "./page";

test("each standing has its own words and its own shape", async ({ grundy }) => {
  const shapes = new Set<string>();
  for (const [rules, standing] of [
    ["n -> n - 1", "Proved"],
    ["given a in bags(0..); {x, ..} -> {y, ..} for y in 0..x", "Proved in part"],
    ["given a in bags(1..); {x, ..} -> {..} gain x", "Unproved"],
  ] as const) {
    await grundy.type(rules);
    await grundy.settled();
    await expect(grundy.badge).toHaveText(standing);
    shapes.add(await grundy.badge.locator("svg").innerHTML());
  }
  expect(shapes.size).toBe(3);
});

test("a proof of who wins is no proof of the values", async ({ grundy }) => {
  await grundy.type("n -> n - k for k in 1..=n / 2");
  await grundy.settled();
  await expect(grundy.badge).toHaveText("Proved in part");
  await grundy.choose("Who wins");
  await expect(grundy.badge).toHaveText("Proved");
  await expect(grundy.formula).toContainText("popcount(n + 1) > 1");
});

test("a claim is proved, refuted or underlined", async ({ grundy }) => {
  const claim = grundy.region("Your claim");
  await grundy.claim("n & 3");
  await expect(claim.locator(".badge")).toHaveText("Proved");
  await grundy.claim("n % 5");
  await expect(claim.locator(".badge")).toHaveText("Wrong");
  await expect(claim).toContainText("at n = 4 the rules give 0, but this gives 4");
  await grundy.type("n -> n - k for k in 1..=4");
  await expect(claim.locator(".badge")).toHaveText("Proved");
  await grundy.claim("n % typo");
  await expect(claim.locator(".cm-lintRange-error")).toHaveText("typo");
});

test("the copied function runs in each language", async ({ grundy }, info) => {
  await grundy.type("n -> n - k for k in 1..=m; where m >= 1");
  const call = "guess(1000000000000000000, 6)";
  const program = info.outputPath("program");
  for (const [language, name, main, run] of [
    ["C++", "a.cpp", `#include <iostream>\nint main() { std::cout << ${call}; }`, 'g++ "$0" -o "$1" && "$1"'],
    ["Python", "a.py", `print(${call})`, 'python3 "$0"'],
    ["Rust", "a.rs", `fn main() { print!("{}", ${call}); }`, 'rustc "$0" -o "$1" && "$1"'],
  ] as const) {
    await grundy.choose(language);
    await grundy.button("Copy function").click();
    await expect(grundy.button("Copied")).toBeVisible();
    writeFileSync(info.outputPath(name), `${await grundy.clipboard()}\n${main}\n`);
    // By Fermat's little theorem, 10^18 is 1 modulo 7.
    expect(execFileSync("sh", ["-c", run, info.outputPath(name), program], { encoding: "utf8" }).trim()).toBe(
      "1",
    );
  }
  await grundy.button("Show code").click();
  await expect(grundy.region("Formula")).toContainText("fn guess(n: u64, m: u64)");
});
