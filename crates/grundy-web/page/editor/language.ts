// Colours and completion. These only look at words; the engine finds the mistakes.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage, type StringStream } from "@codemirror/language";
import { DOMAINS, FUNCTIONS, KEYWORDS, nameOf, type Word } from "./vocabulary";

const NAME = /[A-Za-z_]\w*/;
/** One letter is mostly a whole name. */
const LEAST_TYPED = 2;

const keywords = new Set(KEYWORDS.map(nameOf));
const builtins = new Set([...DOMAINS, ...FUNCTIONS].map(nameOf));

function token(stream: StringStream): string | null {
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^("[^"]*"?|'[^']*'?)/)) return "string";
  if (stream.match(/^\d[\d_]*(e\d+)?/)) return "number";
  if (stream.match(/^(->|=>|[AB]\b(?=:| wins))/)) return "keyword";
  if (stream.match(/^\w+/)) {
    return keywords.has(stream.current()) ? "keyword" : builtins.has(stream.current()) ? "typeName" : null;
  }
  stream.next();
  return null;
}

function completion(word: Word): Completion {
  const [usage, meaning] = word;
  return { label: nameOf(word), displayLabel: usage, detail: meaning, apply: usage.replace(/\(.*/, "(") };
}

const completions = [...KEYWORDS, ...DOMAINS, ...FUNCTIONS].map(completion);

function complete(context: CompletionContext): CompletionResult | null {
  const { text, from } = context.matchBefore(NAME) ?? { text: "", from: context.pos };
  const { doc } = context.state;
  const isProse = context.matchBefore(/^([^"#]|"[^"]*")*(#.*|"[^"]*)/) !== null;
  const otherWords = `${doc.sliceString(0, from)} ${doc.sliceString(context.pos)}`.split(/\W+/);
  // After a whole word, Enter must start a new line and not pick a longer word.
  const isWhole = keywords.has(text) || builtins.has(text) || otherWords.includes(text);
  if (!context.explicit && (text.length < LEAST_TYPED || isProse || isWhole)) return null;
  return { from, options: completions.filter(({ label }) => label.startsWith(text)), filter: false };
}

export const ruleLanguage = StreamLanguage.define({
  token,
  languageData: { autocomplete: complete, commentTokens: { line: "#" } },
});
