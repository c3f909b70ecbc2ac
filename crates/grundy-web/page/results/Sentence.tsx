import type { VNode } from "preact";

/** Words of the engine, which puts code between backticks. */
export function Sentence({ text }: { text: string }): VNode {
  return (
    <>{text.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}
