import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { GOALS, Switch } from "../controls/Switch";
import { Editor } from "../editor/Editor";
import type { Answer } from "../engine/useAnswer";
import type { Game } from "../work/storage";
import { Badge } from "./Badge";
import { Finding } from "./Finding";
import { useProof } from "./useProof";

interface Props {
  game: Game;
  isReady: boolean;
  onChange: (change: Partial<Game>) => void;
}

function Claim({ game, isReady, onChange }: Props): VNode {
  const answer = useProof(game, isReady && game.claim.trim() !== "", game.claim);
  const { failure, response } = answer;
  return (
    <section class="claim" aria-label="Your claim">
      <div class="row">
        <Editor
          label="Your formula"
          hint="Type a formula in the names of the rules"
          initial={game.claim}
          mistake={failure?.kind === "text" && failure.input === "claim" ? failure.mistake : undefined}
          onChange={(claim) => onChange({ claim })}
        />
        <Badge standing={response?.standing} />
      </div>
      {answer.status !== "idle" && <Finding answer={answer} />}
    </section>
  );
}

export function FormulaCard({ answer, ...props }: Props & { answer: Answer }): VNode {
  const { game, onChange } = props;
  const [isClaiming, setClaiming] = useState(game.claim !== "");
  return (
    <div class="card">
      <section class="main-finding" aria-labelledby="formula-title">
        <div class="heading">
          <h2 id="formula-title">Formula</h2>
          <Badge standing={answer.response?.standing} />
          <Switch
            label="What to find"
            choices={GOALS}
            value={game.goal}
            onChange={(goal) => onChange({ goal })}
          />
        </div>
        <Finding answer={answer} />
      </section>
      <details class="apart" open={isClaiming} onToggle={(event) => setClaiming(event.currentTarget.open)}>
        <summary>Check a formula of your own</summary>
        {isClaiming && <Claim {...props} />}
      </details>
    </div>
  );
}
