import { Fragment, type VNode } from "preact";
import { Highlighted } from "../editor/Highlighted";
import { DOMAINS, FUNCTIONS, type Word } from "../editor/vocabulary";

const TOPICS: [title: string, rows: Word[]][] = [
  [
    "Moves on numbers",
    [
      ["n -> n - 1 or n - 2", "Each option is a move. No number goes below 0."],
      ["n -> n - k for k in 1..=m", "There is a move for each k. 1..m stops before m."],
      ["n -> n / 2 if n % 2 == 0", "A move can have a condition."],
      ["(a, b) -> (a - 1, b + 1)", "A position has up to six numbers."],
      ["n -> a, n - a for a in 1..n", "A comma splits the game in parts."],
      ["where m >= 1", "This says what exists. A new name is a parameter."],
    ],
  ],
  [
    "Lists, strings and trees",
    [
      ["given a in lists(1..), k in 1..", "This is the input. Play starts at its first name."],
      ["[x, ..] -> [x - 1, ..]", "The dots match any run of items."],
      ["{x, ..r} -> r", "A bag has no order. Its other items are r."],
      ['[.., "ab", ..] -> [.., ..]', 'This is for a string from lists("ab").'],
      ["start (a, 0)", "Play starts here instead."],
      ...DOMAINS,
    ],
  ],
  [
    "Sides, endings and scores",
    [
      ["A: n -> n - 1", "Only A has this move. A moves first, and B second."],
      ["n => mover wins if n == 7", "Play ends. There are also A wins, B wins and draw."],
      ["[x, ..] -> [..] gain x", "The mover gets x points."],
      ["[x] => x", "Play ends, and A gets x points."],
      ["misere", "The player who cannot move wins."],
      ["loopy", "Play that never ends is a draw."],
    ],
  ],
  [
    "Operators and functions",
    [
      ["+ - * / % ** << >> & | ^", "/ rounds down, ** is a power, and ^ is XOR."],
      ["1 < d < n and not d in a", "Comparisons chain."],
      ["if n < 3 then 0 else n", "This chooses between two values."],
      ["[x * x for x in a if x > 1]", "This builds a list. a[0] is its first item."],
      ...FUNCTIONS,
    ],
  ],
];

export function Reference(): VNode {
  return (
    <section class="reference" aria-labelledby="reference-title">
      <h2 id="reference-title">The language</h2>
      {TOPICS.map(([title, rows], index) => (
        <details key={title} open={index === 0}>
          <summary>{title}</summary>
          <dl>
            {rows.map(([usage, meaning]) => (
              <Fragment key={usage}>
                <dt>
                  <Highlighted text={usage} />
                </dt>
                <dd>{meaning}</dd>
              </Fragment>
            ))}
          </dl>
        </details>
      ))}
    </section>
  );
}
