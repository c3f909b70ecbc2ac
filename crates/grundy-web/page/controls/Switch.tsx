import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Goal } from "../engine/protocol";

interface Props<T> {
  label: string;
  choices: [value: T, name: string][];
  value: T;
  onChange: (value: T) => void;
}

export const GOALS: [Goal, string][] = [
  ["values", "Values"],
  ["winner", "Who wins"],
];

/** One of a few choices, all in sight. */
export function Switch<T>({ label, choices, value, onChange }: Props<T>): VNode {
  const group = useId();
  return (
    <div class="switch" role="radiogroup" aria-label={label}>
      {choices.map(([own, name]) => (
        <label key={name}>
          <input type="radio" name={group} checked={own === value} onChange={() => onChange(own)} />
          {name}
        </label>
      ))}
    </div>
  );
}
