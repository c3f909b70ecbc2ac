import type { VNode } from "preact";
import type { Entry, Outcome } from "../engine/protocol";

const OUTCOMES: Record<Outcome, string> = {
  win: "the first player wins",
  draw: "a draw",
  loss: "the first player loses",
};

interface Props {
  /** It is `null` where no position exists. */
  entry?: Entry | null;
  hasValues: boolean;
  hint: string;
  onPlay?: (input: string) => void;
}

export function Readout({ entry, hasValues, hint, onPlay }: Props): VNode {
  return (
    <div class="readout">
      <p role="status">
        {entry ? (
          <>
            <code>{entry.label}</code>:{" "}
            {hasValues && (
              <>
                value <b>{entry.answer}</b>,{" "}
              </>
            )}
            {OUTCOMES[entry.outcome]}
          </>
        ) : entry === null ? (
          "The rules have no position here."
        ) : (
          hint
        )}
      </p>
      {entry && onPlay && <button onClick={() => onPlay(entry.input)}>Play from here</button>}
    </div>
  );
}
