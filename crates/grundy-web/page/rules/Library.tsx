import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../work/storage";
import type { Work } from "../work/useWork";
import { EXAMPLES } from "./examples";

export function Examples({ work }: { work: Work }): VNode {
  return (
    <nav class="examples" aria-label="Examples">
      {EXAMPLES.map(({ name, statement, game }) => (
        <button
          key={name}
          class="chip"
          title={statement}
          aria-current={game.rules === work.game.rules}
          onClick={() => work.open(game)}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}

function titleOf({ game }: Draft): string {
  const lines = game.rules.split("\n").filter((line) => !line.startsWith("#"));
  return (lines.join(" ").trim() || game.rules || game.claim).slice(0, 100);
}

/** The user's other games. */
export function Drafts({ work }: { work: Work }): VNode | null {
  const [removed, setRemoved] = useState<Draft>();
  const others = work.drafts.filter(({ id }) => id !== work.draftId);
  if (others.length === 0 && !removed) return null;
  const remove = (draft: Draft): void => {
    work.remove(draft);
    setRemoved(draft);
  };
  const restore = (draft: Draft): void => {
    work.restore(draft);
    setRemoved(undefined);
  };
  return (
    <section class="drafts" aria-labelledby="drafts-title">
      <div class="heading">
        <h2 id="drafts-title">Your games</h2>
        {removed && (
          <button class="quiet" onClick={() => restore(removed)}>
            Bring back the removed game
          </button>
        )}
      </div>
      <ul>
        {others.map((draft) => (
          <li key={draft.id}>
            <button class="quiet draft" onClick={() => work.open(draft.game, draft.id)}>
              {titleOf(draft)}
            </button>
            <button class="quiet" aria-label={`Remove ${titleOf(draft)}`} onClick={() => remove(draft)}>
              ×
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
