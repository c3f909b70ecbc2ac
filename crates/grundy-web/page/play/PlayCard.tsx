import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Switch } from "../controls/Switch";
import type { Side } from "../engine/protocol";
import { Match } from "./Match";

/** Each new object starts a new game. */
export interface Start {
  text: string;
  /** Whether it comes from the picture, so that this card may be out of sight. */
  isPicked?: boolean;
}

const SIDES: [Side, string][] = [
  ["A", "You start"],
  ["B", "Engine starts"],
];

interface Props {
  rules: string;
  kind?: string;
  start?: Start;
  example?: string;
  onStart: (start: Start) => void;
}

export function PlayCard({ rules, kind, start, example, onStart }: Props): VNode {
  const position = start?.text ?? example;
  const [side, setSide] = useState<Side>("A");
  const [typed, setTyped] = useState(position ?? "");
  const [round, setRound] = useState({ count: 0, position, kind });
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (position === undefined) return;
    setTyped(position);
    setRound(({ count }) => ({ count: count + 1, position, kind }));
    if (start?.isPicked) card.current?.scrollIntoView({ block: "nearest" });
    // eslint-disable-next-line react-hooks/exhaustive-deps -- a game goes on while the picture shows another kind
  }, [start, position]);

  const submit = (event: Event): void => {
    event.preventDefault();
    onStart({ text: typed });
  };
  return (
    <section ref={card} class="card play" aria-labelledby="play-title">
      <div class="heading">
        <h2 id="play-title">Play</h2>
        <Switch label="Who moves first" choices={SIDES} value={side} onChange={setSide} />
      </div>
      <form class="row" onSubmit={submit}>
        <input
          type="text"
          aria-label="Position"
          placeholder="A position, such as your problem's sample"
          value={typed}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button>Start</button>
      </form>
      {round.position !== undefined && (
        <Match
          key={`${round.count} ${side}`}
          rules={rules}
          kind={round.kind}
          start={round.position}
          side={side}
        />
      )}
    </section>
  );
}
