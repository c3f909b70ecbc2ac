import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { CopyButton } from "../controls/CopyButton";
import { Editor } from "../editor/Editor";
import type { Mistake } from "../engine/protocol";
import { Problem } from "../results/Status";
import { hashOf, setHash } from "../work/link";
import type { Work } from "../work/useWork";
import { EXAMPLES } from "./examples";
import { Drafts, Examples } from "./Library";
import { Reference } from "./Reference";
import { Results } from "./Results";

export function RulesScreen({ work }: { work: Work }): VNode {
  const { game, openings } = work;
  const [mistake, setMistake] = useState<Mistake>();
  const reference = useMemo(() => <Reference />, []);
  const statement = EXAMPLES.find((example) => example.game.rules === game.rules)?.statement;
  const link = (): string => {
    setHash(hashOf(game));
    return location.href;
  };
  return (
    <>
      <Examples work={work} />
      <div class="columns">
        <div class="column">
          <section class="card rules" aria-labelledby="rules-title">
            <div class="heading">
              <h2 id="rules-title">Rules</h2>
              <button onClick={() => work.open({ rules: "", goal: game.goal, claim: "" })}>New</button>
              <CopyButton label="Share" done="Link copied" failed="Copy the address" text={link} />
            </div>
            {work.notice && <Problem>{work.notice}</Problem>}
            {statement && <p class="statement">{statement}</p>}
            <Editor
              key={openings}
              label="Rules"
              hint="n -> n - 1 or n - 2"
              initial={game.rules}
              mistake={mistake}
              onChange={(rules) => work.change({ rules })}
            />
            {mistake && <Problem>{`Line ${mistake.line}: ${mistake.message}`}</Problem>}
          </section>
          <Drafts work={work} />
          {reference}
        </div>
        {/* The key drops all that was shown for other rules, and cancels their work. */}
        <Results
          key={`${openings} ${game.rules}`}
          game={game}
          onChange={work.change}
          onMistake={setMistake}
        />
      </div>
    </>
  );
}
