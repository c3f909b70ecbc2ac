import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Choice, Outcome, Play, Prospect, Request, Side } from "../engine/protocol";
import { useAnswer, useLastResponse } from "../engine/useAnswer";
import { Report } from "../results/Report";
import { capitalised, Status } from "../results/Status";

/** Of more moves than this, the rest wait behind a button. */
const FEW_MOVES = 60;

const ENDS: Record<Outcome, string> = { win: "You win.", draw: "It is a draw.", loss: "The engine wins." };
const HOPES: Record<Outcome, string> = {
  win: "You can win.",
  draw: "You can draw.",
  loss: "You lose against best play.",
};
const VERDICTS: Record<Outcome, string> = { win: "✓ wins", draw: "= draws", loss: "loses" };

function signed(lead: string): string {
  return /^[1-9]/.test(lead) ? `+${lead}` : lead;
}

function hope({ outcome, lead }: Prospect): string {
  return lead === null ? HOPES[outcome] : `Best play ends with your lead at ${signed(lead)}.`;
}

interface MovesProps {
  play: Play;
  hasHints: boolean;
  onMove: (index: number) => void;
}

function Moves({ play: { options, prospect }, hasHints, onMove }: MovesProps): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const isBest = ({ prospect: { outcome, lead } }: Choice): boolean =>
    hasHints &&
    outcome === prospect.outcome &&
    lead === prospect.lead &&
    (outcome !== "loss" || lead !== null);
  const all = [...options.entries()];
  const best = all.slice(FEW_MOVES).filter(([, own]) => isBest(own));
  const shown = showsAll ? all : [...all.slice(0, FEW_MOVES), ...best.slice(0, FEW_MOVES)];
  return (
    <div class="row moves" role="group" aria-label="Your moves">
      {shown.map(([index, choice]) => (
        <button key={index} class={isBest(choice) ? "token best" : "token"} onClick={() => onMove(index)}>
          {choice.from} → {choice.to}
          {hasHints && (
            <small>
              {" "}
              {choice.prospect.lead === null
                ? VERDICTS[choice.prospect.outcome]
                : `${isBest(choice) ? "✓ " : ""}${signed(choice.prospect.lead)}`}
            </small>
          )}
        </button>
      ))}
      {shown.length < all.length && (
        <button class="quiet" onClick={() => setShowsAll(true)}>
          Show all {all.length} moves
        </button>
      )}
    </div>
  );
}

function History({ play: { start, history }, side }: { play: Play; side: Side }): VNode {
  return (
    <ol class="history" aria-label="Moves so far">
      <li>
        <small>start</small> <code>{start}</code>
      </li>
      {history.map(({ mover, left }, index) => (
        <li key={index}>
          <small>{mover === side ? "you" : "engine"}</small> <code>{left}</code>
        </li>
      ))}
    </ol>
  );
}

/** One game against the engine. */
export function Match({
  rules,
  kind,
  start,
  side,
}: {
  rules: string;
  kind?: string;
  start: string;
  side: Side;
}): VNode {
  const [moves, setMoves] = useState<number[]>([]);
  const [hasHints, setHints] = useState(false);
  const request = useMemo(
    (): Request => ({ verb: { name: "play", start, side, moves }, source: { text: rules }, kind }),
    [rules, kind, start, side, moves],
  );
  const answer = useAnswer(request);
  const response = useLastResponse(answer);
  const play = response?.details.verb === "play" ? response.details : undefined;
  const headline = useRef<HTMLParagraphElement>(null);
  const move = (index: number): void => {
    if (answer.status !== "done") return;
    setMoves([...moves, index]);
    // The button is about to go, and the keyboard's place with it.
    headline.current?.focus();
  };

  return (
    <div
      class={answer.status === "working" ? "stack outdated" : "stack"}
      aria-busy={answer.status === "working"}
    >
      {response && !play && (
        <>
          <p class="label">This position is too large to play move by move.</p>
          <Report text={[...response.text, ["plain", response.remarks.join("\n")]]} />
        </>
      )}
      {play && (
        <>
          {play.history.length > 0 && <History play={play} side={side} />}
          <p ref={headline} class="headline" role="status" tabIndex={-1}>
            {play.finish === null ? (
              <>
                Your move, at <code>{play.position}</code>.
                {play.lead !== null && ` Your lead is ${signed(play.lead)}.`}{" "}
                {hasHints && <b>{hope(play.prospect)}</b>}
              </>
            ) : (
              <>
                <b>{ENDS[play.prospect.outcome]}</b> {capitalised(play.finish)}. You are {side}.
              </>
            )}
          </p>
          {play.finish === null && <Moves play={play} hasHints={hasHints} onMove={move} />}
        </>
      )}
      {(play || moves.length > 0) && (
        <div class="row">
          <button
            aria-disabled={moves.length === 0}
            onClick={() => {
              if (moves.length > 0) setMoves(moves.slice(0, -1));
            }}
          >
            Undo
          </button>
          <label class="check">
            <input type="checkbox" checked={hasHints} onChange={() => setHints(!hasHints)} />
            Show which moves win
          </label>
        </div>
      )}
      <Status answer={answer} />
    </div>
  );
}
