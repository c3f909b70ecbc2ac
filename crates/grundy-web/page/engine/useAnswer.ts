import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ask } from "./pool";
import type { Failure, Language, Request, Response } from "./protocol";

export const LANGUAGES: Language[] = ["cpp", "python", "rust"];

interface State {
  status: "idle" | "working" | "stopped" | "done" | "failed";
  activity?: string;
  /** Until it is done, this is the best result so far. */
  response?: Response;
  failure?: Failure;
}

export interface Answer extends State {
  stop: () => void;
  retry: () => void;
}

/** The engine's answer to this very request, and never to an earlier one. The caller memoises the request. */
export function useAnswer(request: Request | undefined): Answer {
  const [attempt, setAttempt] = useState(0);
  const job = useMemo(
    () => request && { request, attempt, controller: new AbortController() },
    [request, attempt],
  );
  const [latest, setLatest] = useState<State & { job: typeof job }>();

  useLayoutEffect(() => {
    if (!job) return;
    const update = (change: Partial<State>): void => {
      setLatest((last) => ({ ...(last?.job === job ? last : { status: "working", job }), ...change }));
    };

    ask(job.request, job.controller.signal, {
      onProgress: (own) =>
        update(own.kind === "activity" ? { activity: own.activity } : { response: own.response }),
      onResult: (own) =>
        update(
          "Ok" in own
            ? { status: "done", response: own.Ok }
            : { status: "failed", response: undefined, failure: own.Err },
        ),
    });
    return () => job.controller.abort();
  }, [job]);

  const state: State = job && latest?.job === job ? latest : { status: job ? "working" : "idle" };
  const stop = (): void => {
    job?.controller.abort();
    setLatest({ ...state, status: "stopped", job });
  };
  return { ...state, stop, retry: () => setAttempt(attempt + 1) };
}

/** The response, or while the next one is on its way, the last one of this component. */
export function useLastResponse({ status, response }: Answer): Response | undefined {
  const last = useRef<Response | undefined>(undefined);
  if (status !== "working" && status !== "stopped") last.current = response;
  return last.current;
}
