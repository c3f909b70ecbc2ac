import type { VNode } from "preact";
import type { Answer } from "../engine/useAnswer";
import { Functions } from "./Functions";
import { Report } from "./Report";
import { Status } from "./Status";

/** What a search for a formula has come to. */
export function Finding({ answer }: { answer: Answer }): VNode {
  const { response } = answer;
  return (
    <div class="finding" aria-busy={answer.status === "working"}>
      {response && <Report text={response.text} />}
      {response && <Functions code={response.code} />}
      <Status answer={answer} />
    </div>
  );
}
