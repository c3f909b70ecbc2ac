import { useLayoutEffect, useState } from "preact/hooks";
import { FIRST_EXAMPLE } from "../rules/examples";
import { gameIn, setHash } from "./link";
import { type Draft, type Game, loadDraft, loadDrafts, removeDraft, saveDraft, useKept } from "./storage";

/** The game in the editor. It gets a draft at its first change, so opening another never overwrites it. */
interface Open {
  game: Game;
  draftId?: string;
}

export interface Work extends Open {
  drafts: Draft[];
  /** How many games have been opened, so that each can get a fresh editor. */
  openings: number;
  notice?: string;
  open: (game: Game, draftId?: string) => void;
  change: (change: Partial<Game>) => void;
  remove: (draft: Draft) => void;
  restore: (draft: Draft) => void;
}

const DAMAGED =
  "This link is damaged, so it was not opened. In a link, each % of the rules must be written %25.";
const UNSAVED = "This browser does not let the page save your rules. Keep them with Share.";

const isSame = (a: Game, b: Game): boolean => a.rules === b.rules && a.claim === b.claim;

export function useWork(onLink: () => void): Work {
  const [{ game, draftId }, setOpen] = useKept<Open>("game", { game: FIRST_EXAMPLE.game });
  const [drafts, setDrafts] = useState(loadDrafts);
  const [openings, setOpenings] = useState(0);
  const [notice, setNotice] = useState<string>();

  const save = (draft: Draft): void => {
    setNotice(saveDraft(draft) ? undefined : UNSAVED);
    setDrafts([draft, ...drafts.filter((own) => own.id !== draft.id)]);
  };
  const remove = ({ id }: { id: string }): void => {
    removeDraft(id);
    setDrafts(drafts.filter((own) => own.id !== id));
  };
  const show = (next: Game, id?: string): void => {
    setOpen({ game: next, draftId: id });
    setOpenings(openings + 1);
    setNotice(undefined);
  };
  const change = (change: Partial<Game>): void => {
    const next = { ...game, ...change };
    // Another tab may have changed the draft, and then this one goes on in a new draft.
    const stored = draftId === undefined ? undefined : loadDraft(draftId);
    let id = stored && !isSame(stored.game, game) ? undefined : draftId;
    if ((next.rules + next.claim).trim() === "") {
      if (id !== undefined) remove({ id });
      id = undefined;
    } else if (id !== undefined || !isSame(next, game)) {
      id ??= Math.random().toString(36).slice(2);
      save({ id, game: next, changedAt: Date.now() });
    }
    setOpen({ game: next, draftId: id });
    setHash("");
  };

  const followLink = (): void => {
    const linked = gameIn(location.hash);
    if (linked === undefined) return;
    onLink();
    if (linked === "damaged") setNotice(DAMAGED);
    else show(linked, drafts.find((own) => isSame(own.game, linked))?.id);
  };
  // eslint-disable-next-line react-hooks/exhaustive-deps -- only the address that the page was opened at
  useLayoutEffect(followLink, []);
  useLayoutEffect(() => {
    addEventListener("hashchange", followLink);
    return () => removeEventListener("hashchange", followLink);
  });

  const open = (next: Game, id?: string): void => {
    show(next, id);
    setHash("");
  };
  return { game, draftId, drafts, openings, notice, open, change, remove, restore: save };
}
