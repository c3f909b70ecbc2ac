import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../engine/useAnswer";
import { Sentence } from "./Sentence";

/** Work that takes fewer milliseconds shows no progress. */
const TICK = 250;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function Problem({ children }: { children: string }): VNode {
  return (
    <p class="problem" role="alert">
      <Sentence text={children} />
    </p>
  );
}

function Progress({ answer }: { answer: Answer }): VNode | null {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((own) => own + 1), TICK);
    return () => clearInterval(timer);
  }, []);
  if (ticks === 0) return null;
  return (
    <div class="progress">
      <span class="spinner" role="progressbar" aria-label="Working" />
      <span>
        {capitalised(answer.activity || "working")}
        {ticks * TICK >= 1000 && `, ${Math.floor((ticks * TICK) / 1000)} s`}
      </span>
      <button onClick={answer.stop}>Stop</button>
    </div>
  );
}

/** How the work goes, or why it ended without an answer. */
export function Status({ answer }: { answer: Answer }): VNode | null {
  const { status, failure, retry } = answer;
  if (status === "working") return <Progress answer={answer} />;
  if (failure?.kind === "text")
    return <Problem>{`Line ${failure.mistake.line}: ${failure.mistake.message}`}</Problem>;
  if (!failure && status !== "stopped") return null;
  return (
    <div class="progress">
      {failure ? (
        <Problem>{failure.kind === "crash" ? capitalised(failure.message) : failure.message}</Problem>
      ) : (
        <span role="status">Stopped</span>
      )}
      {(!failure || failure.kind === "crash") && <button onClick={retry}>Try again</button>}
    </div>
  );
}
