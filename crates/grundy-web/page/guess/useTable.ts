import { useLayoutEffect, useState } from "preact/hooks";
import type { Goal } from "../engine/protocol";
import { useKept } from "../work/storage";
import { NO_PICKS, type Picks } from "./LayoutOptions";

const MOST_BYTES = 64 << 20;
/** A text box would hold up the page with more characters than this. */
const LONGEST_SHOWN = 200_000;

interface Kept {
  text: string;
  /** Its name, if the text is too long to be shown. */
  file?: string;
  goal: Goal;
  picks: Picks;
}

export interface Table extends Kept {
  problem?: string;
  change: (change: Partial<Kept>) => void;
  read: (file?: File) => void;
  paste: (event: ClipboardEvent) => void;
}

/** The output of the user's brute force. A file may be dropped anywhere on the page. */
export function useTable(onDrop: () => void): Table {
  const [kept, setKept, isSaved] = useKept<Kept>("table", { text: "", goal: "values", picks: NO_PICKS });
  const [failure, setFailure] = useState<string>();
  const change = (change: Partial<Kept>): void => {
    setFailure(undefined);
    setKept({ ...kept, ...change });
  };
  const replace = (text: string, name: string): void => {
    change({ text, file: text.length > LONGEST_SHOWN ? name : undefined, picks: NO_PICKS });
  };
  const read = (file?: File): void => {
    if (!file) return;
    if (file.size > MOST_BYTES) {
      setFailure(`${file.name} is over ${MOST_BYTES >> 20} MiB.`);
      return;
    }
    // Unlike `File.text`, this follows a byte order mark, as PowerShell writes UTF-16.
    const reader = new FileReader();
    reader.onload = () => replace(reader.result as string, file.name);
    reader.onerror = () => setFailure(`${file.name} cannot be read.`);
    reader.readAsText(file);
  };
  const paste = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    replace(text, "The pasted table");
  };

  useLayoutEffect(() => {
    const intercept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== "drop") return;
      onDrop();
      read(event.dataTransfer.files[0]);
    };
    const controller = new AbortController();
    for (const type of ["dragover", "drop"] as const)
      addEventListener(type, intercept, { capture: true, signal: controller.signal });
    return () => controller.abort();
  });

  const unsaved = isSaved
    ? undefined
    : "The browser has no room for this table, so a reload will not bring it back.";
  return { ...kept, problem: failure ?? unsaved, change, read, paste };
}
