import type { VNode } from "preact";
import { Highlighted } from "../editor/Highlighted";
import type { Text, Tone } from "../engine/protocol";
import { Mark } from "./Badge";
import { Sentence } from "./Sentence";
import { capitalised } from "./Status";

/** A formula or a verdict stands alone. The pieces between those stay together. */
function blocksOf(text: Text): Text[] {
  const standsAlone = (tone?: Tone): boolean =>
    tone === "formula" || (typeof tone === "object" && "verdict" in tone);
  const blocks: Text[] = [];
  for (const piece of text) {
    const last = blocks.at(-1);
    if (last && !standsAlone(piece[0]) && !standsAlone(last[0]?.[0])) last.push(piece);
    else blocks.push([piece]);
  }
  return blocks.filter((block) => block.some(([, words]) => words.trim() !== ""));
}

function Block({ block }: { block: Text }): VNode {
  const [[tone, words] = ["plain", ""]] = block;
  if (tone === "formula") {
    return (
      <pre class="formula" tabIndex={0}>
        <Highlighted text={words.trimStart()} />
      </pre>
    );
  }
  if (typeof tone === "object" && "verdict" in tone) {
    const colon = words.indexOf(":") + 1 || words.length;
    return (
      <p class="verdict">
        <Mark standing={tone.verdict} />
        <span>
          <b>{capitalised(words.slice(0, colon))}</b>
          <Sentence text={words.slice(colon)} />
        </span>
      </p>
    );
  }
  const trimmed = (piece: string, index: number): string => {
    const rest = index === 0 ? piece.replace(/^\n+/, "") : piece;
    return index === block.length - 1 ? rest.trimEnd() : rest;
  };
  return (
    <pre class={block.length > 1 ? "notes wide" : "notes"} tabIndex={block.length > 1 ? 0 : undefined}>
      {block.map(([own, piece], index) => (
        <span key={index} class={typeof own === "string" ? own : undefined}>
          {trimmed(piece, index)}
        </span>
      ))}
    </pre>
  );
}

/** The engine's report, in the same words as the command's. */
export function Report({ text }: { text: Text }): VNode {
  return (
    <div class="report">
      {blocksOf(text).map((block, index) => (
        <Block key={index} block={block} />
      ))}
    </div>
  );
}
