// The page beside the `grundy` command.

import type { Page } from "@playwright/test";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { hashOf } from "../page/work/link";
import type { Game } from "../page/work/storage";
import { ROOT, TARGET } from "./page";

export interface Timed {
  /** The report, without its layout. */
  words: string;
  milliseconds: number;
}

export const plain = (text: string) => text.replace(/[\s`]/g, "").toLowerCase();

/** Each line of the file has a name, what is asked and the rules, among other fields. Tabs separate them. */
export function gamesIn(file: string): [name: string, Game][] {
  const lines = readFileSync(resolve(ROOT, file), "utf8")
    .split("\n")
    .filter((line) => /^[^#]/.test(line));
  return lines.map((line) => {
    const [name = "", need = "", ...rest] = line.split("\t");
    const goal = ["winner", "formula"].includes(need) ? "winner" : "values";
    return [name, { rules: rest.find((field) => field.includes("->")) ?? "", goal, claim: "" }];
  });
}

/** Builds the command, and gives its path. */
export function command(profile: "dev" | "release"): string {
  execFileSync("cargo", ["build", "--quiet", "--locked", "--package", "grundy-cli", "--profile", profile]);
  return `${TARGET}/${profile === "dev" ? "debug" : profile}/grundy`;
}

export function byCommand(program: string, { rules, goal }: Game): Timed {
  const start = performance.now();
  const options = { input: rules, encoding: "utf8", env: { RAYON_NUM_THREADS: "1" } } as const;
  const { stdout } = spawnSync(program, ["prove", "-", ...(goal === "winner" ? ["--winner"] : [])], options);
  return { words: plain(stdout), milliseconds: performance.now() - start };
}

/** From the moment that the page has the rules until it shows the last word on them. */
export async function byPage(page: Page, game: Game): Promise<Timed> {
  const { words, milliseconds } = await page.evaluate(
    (hash) =>
      new Promise<Timed>((resolve) => {
        const find = () => document.querySelector(".main-finding [aria-busy=false] :is(.report, .problem)");
        const [old, start] = [find(), performance.now()];
        const observer = new MutationObserver(() => {
          const report = find();
          if (!report || report === old) return;
          observer.disconnect();
          resolve({ words: report.textContent, milliseconds: performance.now() - start });
        });
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        location.hash = hash;
      }),
    hashOf(game),
  );
  return { words: plain(words), milliseconds };
}
