import { classHighlighter, highlightCode } from "@lezer/highlight";
import type { ComponentChild, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ruleLanguage } from "./language";

/** Longer text stays plain, as colouring it would hold up the page. */
const LONGEST = 10_000;

/** Rules or a formula, in the colours of the editor. */
export function Highlighted({ text }: { text: string }): VNode {
  const pieces = useMemo(() => {
    if (text.length > LONGEST) return [text];
    const all: ComponentChild[] = [];
    highlightCode(
      text,
      ruleLanguage.parser.parse(text),
      classHighlighter,
      (piece, classes) => all.push(classes ? <span class={classes}>{piece}</span> : piece),
      () => all.push("\n"),
    );
    return all;
  }, [text]);
  return <code>{pieces}</code>;
}
