// The user's work in the browser's storage. Each draft has a key of its own, so that tabs do not undo each other.

import { useState } from "preact/hooks";

const PREFIX = "grundy.1.";
const DRAFT = "draft.";

export interface Game {
  rules: string;
  goal: "values" | "winner";
  claim: string;
}

/** A game that the user has typed or changed. */
export interface Draft {
  id: string;
  game: Game;
  changedAt: number;
}

/** A browser may refuse storage altogether, or be out of room. */
function attempt<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch {
    return undefined;
  }
}

function read(storage: () => Storage, key: string): unknown {
  return attempt(() => JSON.parse(storage().getItem(PREFIX + key) ?? "") as unknown);
}

/** Returns whether it was saved. */
function write(storage: () => Storage, key: string, value: unknown): boolean {
  const isSaved = attempt(() => {
    storage().setItem(PREFIX + key, JSON.stringify(value));
    return true;
  });
  return isSaved ?? false;
}

const ofTab = (): Storage => sessionStorage;
const ofBrowser = (): Storage => localStorage;

/** State that this tab has again after a reload, and that a new tab starts with. */
export function useKept<T>(key: string, usual: T): [value: T, set: (value: T) => void, isSaved: boolean] {
  const [[value, isSaved], setState] = useState<[T, boolean]>(() => [
    (read(ofTab, key) ?? read(ofBrowser, key) ?? usual) as T,
    true,
  ]);
  const set = (next: T): void => {
    write(ofBrowser, key, next);
    setState([next, write(ofTab, key, next)]);
  };
  return [value, set, isSaved];
}

export function loadDraft(id: string): Draft | undefined {
  return read(ofBrowser, DRAFT + id) as Draft | undefined;
}

/** The newest comes first. */
export function loadDrafts(): Draft[] {
  const keys = attempt(() => Object.keys(ofBrowser())) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + DRAFT))
    .flatMap((key) => loadDraft(key.slice(PREFIX.length + DRAFT.length)) ?? [])
    .sort((a, b) => b.changedAt - a.changedAt);
}

export function saveDraft(draft: Draft): boolean {
  return write(ofBrowser, DRAFT + draft.id, draft);
}

export function removeDraft(id: string): void {
  attempt(() => ofBrowser().removeItem(PREFIX + DRAFT + id));
}
