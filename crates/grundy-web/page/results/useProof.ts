import { useMemo } from "preact/hooks";
import type { Request } from "../engine/protocol";
import { type Answer, LANGUAGES, useAnswer } from "../engine/useAnswer";
import type { Game } from "../work/storage";

/** The game's formula, or the verdict on a claim. */
export function useProof({ rules, goal }: Game, isWanted: boolean, claim?: string): Answer {
  const request = useMemo(
    (): Request | undefined =>
      isWanted
        ? { verb: { name: "prove", claim, emit: LANGUAGES }, source: { text: rules }, goal }
        : undefined,
    [isWanted, claim, rules, goal],
  );
  return useAnswer(request);
}
