import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { GOALS, Switch } from "../controls/Switch";
import type { Goal, Request } from "../engine/protocol";
import { LANGUAGES, useAnswer } from "../engine/useAnswer";
import { Badge } from "../results/Badge";
import { Finding } from "../results/Finding";
import { Problem } from "../results/Status";
import { layoutOf, LayoutOptions, NO_PICKS } from "./LayoutOptions";
import type { Table } from "./useTable";

const HINT = `Paste what your brute force prints, or drop its file here.

0 1 2 3 0 1 2 3 …
3 5 Alice
[1, 2, 2] W
0110 : 2`;

export function GuessScreen({ table }: { table: Table }): VNode {
  const { text, goal, picks, file, problem } = table;
  const request = useMemo(
    (): Request | undefined =>
      /\S/.test(text)
        ? { verb: { name: "guess", emit: LANGUAGES }, source: { text }, goal, layout: layoutOf(picks) }
        : undefined,
    [text, goal, picks],
  );
  const answer = useAnswer(request);
  const picker = useRef<HTMLInputElement>(null);
  const [showsLayout, setShowsLayout] = useState(String(picks) !== String(NO_PICKS));
  const isAsked = answer.failure?.kind === "other" && answer.failure.message.includes("--");

  return (
    <div class="columns">
      <div class="column">
        <section class="card" aria-labelledby="table-title">
          <div class="heading">
            <h2 id="table-title">Your table</h2>
            <button onClick={() => picker.current?.click()}>Open a file</button>
            <input
              ref={picker}
              type="file"
              hidden
              onChange={({ currentTarget }) => {
                table.read(currentTarget.files?.[0]);
                currentTarget.value = "";
              }}
            />
          </div>
          {problem && <Problem>{problem}</Problem>}
          {file === undefined ? (
            <textarea
              aria-label="Your table"
              placeholder={HINT}
              value={text}
              wrap="soft"
              spellcheck={false}
              autocapitalize="off"
              onInput={(event) => table.change({ text: event.currentTarget.value })}
              onPaste={table.paste}
            />
          ) : (
            <div class="row">
              <p class="label">{file} is too long to show here.</p>
              <button onClick={() => table.change({ text: "", file: undefined })}>Close it</button>
            </div>
          )}
          <details
            class="apart"
            open={showsLayout || isAsked}
            onToggle={(event) => setShowsLayout(event.currentTarget.open)}
          >
            <summary>How to read it</summary>
            <LayoutOptions picks={picks} onChange={(next) => table.change({ picks: next })} />
          </details>
        </section>
      </div>
      <div class="column">
        <section class="card main-finding" aria-labelledby="guess-title">
          <div class="heading">
            <h2 id="guess-title">Formula</h2>
            <Badge standing={answer.response?.standing} />
            <Switch<Goal>
              label="What to find"
              choices={GOALS}
              value={goal}
              onChange={(next) => table.change({ goal: next })}
            />
          </div>
          {request ? (
            <Finding answer={answer} />
          ) : (
            <p class="label">
              The simplest formula that gives your table will be here. A table cannot prove it; for a proof,
              type the rules.
            </p>
          )}
        </section>
      </div>
    </div>
  );
}
