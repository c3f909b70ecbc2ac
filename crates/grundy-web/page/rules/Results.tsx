import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Mistake, Request } from "../engine/protocol";
import { useAnswer, useLastResponse } from "../engine/useAnswer";
import { type Framing, PictureCard } from "../pictures/PictureCard";
import { PlayCard, type Start } from "../play/PlayCard";
import { FormulaCard } from "../results/FormulaCard";
import { useProof } from "../results/useProof";
import type { Game } from "../work/storage";

interface Props {
  /** Its rules stay the same for as long as this component lives. */
  game: Game;
  onChange: (change: Partial<Game>) => void;
  onMistake: (mistake?: Mistake) => void;
}

export function Results({ game, onChange, onMistake }: Props): VNode {
  const { rules, goal } = game;
  const isEmpty = rules.trim() === "";
  const [framing, setFraming] = useState<Framing>({ sliders: [], zoom: 0 });
  const [start, setStart] = useState<Start>();
  const request = useMemo((): Request | undefined => {
    const { kind, ...rest } = framing;
    return isEmpty ? undefined : { verb: { name: "view", ...rest }, source: { text: rules }, goal, kind };
  }, [isEmpty, rules, goal, framing]);
  const answer = useAnswer(request);
  const details = useLastResponse(answer)?.details;
  const view = details?.verb === "view" ? details : undefined;

  const mistake = answer.failure?.kind === "text" ? answer.failure.mistake : undefined;
  useLayoutEffect(() => {
    onMistake(mistake);
    return () => onMistake(undefined);
  }, [mistake, onMistake]);

  // The rest waits for the first picture, so that on one core too the picture comes at once.
  const hasBegun = useRef(false);
  hasBegun.current ||= answer.status !== "working";
  const proof = useProof(game, hasBegun.current && !isEmpty && !mistake);
  const example = useRef<string>(undefined);
  example.current ??= view?.example ?? undefined;

  if (isEmpty || mistake) {
    return (
      <div class="column">
        <p class="card waiting">
          {isEmpty
            ? "Type the rules of a game, or pick an example."
            : "Mend the underlined mistake, and the formula will be here."}
        </p>
      </div>
    );
  }
  // A fault such as a cycle stops every request, and is told once.
  const isFaulty = answer.failure?.kind === "other" && proof.failure?.kind === "other";
  return (
    <div class="column results">
      <FormulaCard answer={proof} game={game} isReady={hasBegun.current} onChange={onChange} />
      {!isFaulty && (
        <PictureCard
          answer={answer}
          view={view}
          framing={framing}
          onFraming={setFraming}
          onPlay={(text) => setStart({ text, isPicked: true })}
        />
      )}
      {!isFaulty && hasBegun.current && (
        <PlayCard
          rules={rules}
          kind={framing.kind}
          start={start}
          example={example.current}
          onStart={setStart}
        />
      )}
    </div>
  );
}
