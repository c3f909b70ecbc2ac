import type { VNode } from "preact";
import type { Standing } from "../engine/protocol";

const NAMES: Record<Standing, string> = {
  proved: "Proved",
  proved_in_part: "Proved in part",
  unproved: "Unproved",
  wrong: "Wrong",
  open: "No formula",
};

/** Each standing has a shape of its own, so that none is told by colour alone. */
const MARKS: Record<Standing, VNode> = {
  proved: <path d="M5 8.3l2 2 4-4.4" />,
  proved_in_part: <path d="M8 1.5a6.5 6.5 0 0 0 0 13z" fill="currentColor" />,
  unproved: <path d="M6.2 6.4a1.9 1.9 0 1 1 1.8 2.2v.3M8 11.2v.1" />,
  wrong: <path d="M5.6 5.6l4.8 4.8m0-4.8l-4.8 4.8" />,
  open: <path d="M5.2 8h5.6" />,
};

export function Mark({ standing }: { standing: Standing }): VNode {
  return (
    <svg class={`mark ${standing}`} viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6.8" />
      {MARKS[standing]}
    </svg>
  );
}

export function Badge({ standing }: { standing?: Standing | null }): VNode {
  return (
    <span class="standing" role="status">
      {standing && (
        <span class={`badge ${standing}`}>
          <Mark standing={standing} />
          {NAMES[standing]}
        </span>
      )}
    </span>
  );
}
