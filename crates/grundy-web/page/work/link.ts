// A game in the address: `#rules=TEXT`, and then perhaps `&goal=winner` and `&claim=TEXT`.

import type { Game } from "./storage";

export function hashOf({ rules, goal, claim }: Game): string {
  // A chat program would take a closing bracket for the end of its own sentence.
  const encode = (text: string): string =>
    encodeURIComponent(text).replace(
      /[!'()*]|\.$/g,
      (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
    );
  return `#rules=${encode(rules)}${goal === "winner" ? "&goal=winner" : ""}${claim && `&claim=${encode(claim)}`}`;
}

/** `URLSearchParams` would read `+` as a space, and cut the rules at `a & b`. */
export function gameIn(hash: string): Game | "damaged" | undefined {
  if (!hash.startsWith("#rules=")) return undefined;
  const parts = hash.slice(1).split(/&(?=(?:goal|claim)=)/);
  const value = (key: string): string =>
    decodeURIComponent(parts.find((part) => part.startsWith(`${key}=`))?.slice(key.length + 1) ?? "");
  try {
    return {
      rules: value("rules").replace(/\r\n?/g, "\n"),
      goal: value("goal") === "winner" ? "winner" : "values",
      claim: value("claim"),
    };
  } catch {
    return "damaged";
  }
}

export function setHash(hash: string): void {
  if (location.hash !== hash) history.replaceState(null, "", hash || location.pathname + location.search);
}
