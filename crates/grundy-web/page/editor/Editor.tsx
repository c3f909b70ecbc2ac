import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mistake } from "../engine/protocol";
import { ruleLanguage } from "./language";

interface Props {
  label: string;
  hint: string;
  /** The editor owns the text after it is made. For another text, give it another key. */
  initial: string;
  mistake?: Mistake;
  onChange: (text: string) => void;
}

function diagnostic(text: string, { span, message }: Mistake): Diagnostic {
  const bytes = new TextEncoder().encode(text);
  const offset = (byte: number): number =>
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, byte)).length;
  return { from: offset(span.start), to: offset(span.end), severity: "error", message };
}

export function Editor(props: Props): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const { label, hint, initial } = latest.current;
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: initial,
      extensions: [
        ruleLanguage,
        syntaxHighlighting(classHighlighter),
        highlightSpecialChars(),
        bracketMatching(),
        autocompletion({ icons: false }),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        placeholder(hint),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  const { mistake } = props;
  useLayoutEffect(() => {
    const editor = view.current;
    editor?.dispatch(
      setDiagnostics(editor.state, mistake ? [diagnostic(editor.state.doc.toString(), mistake)] : []),
    );
  }, [mistake]);

  return <div class="editor" ref={parent} />;
}
