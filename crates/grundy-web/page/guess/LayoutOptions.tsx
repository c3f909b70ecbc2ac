import type { VNode } from "preact";
import type { Layout } from "../engine/protocol";

type Choices = [name: string, layout: Layout][];

/** The engine's messages ask for the command's options, so each choice names its option. */
const QUESTIONS: [label: string, choices: Choices][] = [
  [
    "Shape",
    [
      ["an input and its answer on each line (--rows)", { rows: true }],
      ["one list of answers (--list)", { list: true }],
      ["a grid (--grid)", { grid: true }],
    ],
  ],
  [
    "Labels of a grid",
    ["none", "rows", "columns", "both"].map((labels) => [`--labels ${labels}`, { labels }]),
  ],
  ["Short lines of a grid", ["left", "right"].map((align) => [`--align ${align}`, { align }])],
  ["First index", [0, 1, 2].map((from) => [`--from ${from}`, { from }])],
];

/** For each question, the index of the choice, or -1 to let the engine tell. */
export type Picks = number[];
export const NO_PICKS: Picks = QUESTIONS.map(() => -1);

export function layoutOf(picks: Picks): Layout {
  return QUESTIONS.reduce<Layout>(
    (layout, [, choices], place) => ({ ...layout, ...choices[picks[place] ?? -1]?.[1] }),
    {},
  );
}

export function LayoutOptions({
  picks,
  onChange,
}: {
  picks: Picks;
  onChange: (picks: Picks) => void;
}): VNode {
  return (
    <div class="options">
      {QUESTIONS.map(([label, choices], place) => (
        <label key={label}>
          {label}
          <select
            value={picks[place]}
            onChange={(event) => onChange(picks.with(place, Number(event.currentTarget.value)))}
          >
            <option value={-1}>automatic</option>
            {choices.map(([name], index) => (
              <option key={name} value={index}>
                {name}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
