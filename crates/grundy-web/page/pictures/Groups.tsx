import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Entry, Group } from "../engine/protocol";
import { Readout } from "./Readout";

/** So many inputs of a group are shown, and so many groups, at each step of the zoom. */
const SHOWN = [8, 30, 100];

interface Props {
  groups: Group[];
  hasValues: boolean;
  zoom: number;
  onPlay: (input: string) => void;
}

/** The lost inputs of a game on lists, or with scores all, by their lengths. */
export function Groups({ groups, hasValues, zoom, onPlay }: Props): VNode {
  const [pointed, setPointed] = useState<Entry>();
  const most = SHOWN[zoom] ?? Infinity;
  const hasScores = groups.some(({ entries }) => entries.some(({ outcome }) => outcome === "win"));
  return (
    <>
      <ul class="groups">
        {groups.slice(0, most).map(({ label, entries, count }) => (
          <li key={label}>
            <span class="label">{label}</span>
            <span class="row">
              {entries.slice(0, most).map((entry) => (
                <button
                  key={entry.input}
                  class="token"
                  onPointerEnter={() => setPointed(entry)}
                  onFocus={() => setPointed(entry)}
                  onClick={() => onPlay(entry.input)}
                >
                  {entry.short}
                  {hasScores && <b> {entry.answer}</b>}
                </button>
              ))}
              {count > most && <span class="label">and {count - most} more</span>}
            </span>
          </li>
        ))}
      </ul>
      <Readout entry={pointed} hasValues={hasValues} hint="Click an input to play from there." />
    </>
  );
}
