import type { Game } from "../work/storage";

export interface Example {
  name: string;
  statement: string;
  game: Game;
}

function example(name: string, goal: Game["goal"], statement: string, ...lines: string[]): Example {
  return { name, statement, game: { rules: lines.join("\n"), goal, claim: "" } };
}

export const FIRST_EXAMPLE = example(
  "Take 1 to 3",
  "values",
  "Take one, two or three stones from a heap of n, and whoever cannot move loses.",
  "# A heap of n can become a heap of n - k.",
  "n -> n - k for k in 1..=3",
);

/** The simplest come first. */
export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  example(
    "Take a range",
    "values",
    "Take at least l and at most r stones from a heap of n.",
    "n -> n - k for k in l..=r",
    "where 1 <= l <= r",
  ),
  example(
    "Nim",
    "values",
    "Take any number of stones from one of several heaps.",
    "given a in bags(0..)",
    "{x, ..} -> {y, ..} for y in 0..x",
  ),
  example(
    "Wythoff",
    "winner",
    "Take any number of stones from one of two heaps, or the same number from both.",
    "(a, b) -> (a - k, b) or (a, b - k)",
    "  or (a - k, b - k)",
    "  for k in 1..=max(a, b)",
  ),
  example(
    "String",
    "winner",
    "Delete two neighbours that differ from a string of zeros and ones.",
    "given s in lists(0..=1)",
    "[.., x, y, ..] -> [.., ..] if x != y",
  ),
  example(
    "Cards",
    "winner",
    "Take a card from the table, together with all the cards that are smaller.",
    "given a in bags(1..)",
    "{x, ..r} -> {y for y in r if y >= x}",
  ),
  example(
    "Scores",
    "values",
    "Take any one card and score its number, to get as far ahead as you can.",
    "given a in bags(1..)",
    "{x, ..} -> {..} gain x",
  ),
  example(
    "Tree",
    "winner",
    "Remove a leaf from a tree, and whoever removes the vertex x wins.",
    "given t in trees, x in vertices(t)",
    "g => mover wins if degree(g, x) <= 1",
    "{{u, v}, ..r} -> r if degree(r, v) == 0",
  ),
  example(
    "CCPC chords",
    "values",
    "Join two of n free points on a circle by a chord that crosses no other, which splits the rest in two.",
    "n -> a, n - 2 - a for a in 0..n - 1",
  ),
  example(
    "HDU domination",
    "values",
    "On a path or a cycle, pick a vertex that dominates a new one: itself or a neighbour.",
    "# A path has picked vertices beyond",
    "# no end, one end or both ends.",
    "path(n) -> end(i), end(n - 1 - i)",
    "  for i in 0..n",
    "end(n) -> both(i), end(n - 1 - i)",
    "  for i in 0..n if n >= 2",
    "both(n) -> both(i), both(n - 1 - i)",
    "  for i in 0..n if n >= 3",
    "cycle(n) -> both(n - 1) if n >= 3",
  ),
  example(
    "POJ 2315",
    "winner",
    "Kick from 1 to k balls nearer to the goal, which is Nim where a move lowers up to k heaps.",
    "given a in bags(0..), k in 1..",
    "{..s, ..r} -> {..t, ..r}",
    "  for t in product(0..x for x in s)",
    "  if 1 <= len(s) <= k",
  ),
  example(
    "ICPC Astra",
    "winner",
    "In a tree where only s is marked, mark a chain of 1 to k vertices that starts beside a marked one. It has no short formula, but you can play it.",
    "given t in trees, s in vertices(t), k in 1..",
    "start {s}",
    "m -> {..m, ..p} for v in vertices(t)",
    "  for p in [[x for x in path(t, s, v)",
    "    if x not in m]]",
    "  if 1 <= len(p) <= k",
  ),
];
