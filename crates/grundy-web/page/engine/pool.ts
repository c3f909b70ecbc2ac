// Gives each request a worker. A worker cannot be interrupted, so to cancel its work is to end it.

import engineUrl from "../../generated/grundy_web_bg.wasm?gzip";
import type { Failure, Request, Response, Result } from "./protocol";
import type { Progress, Report } from "./reports";
import type { Job } from "./worker";
import EngineWorker from "./worker?worker&inline";

/** Cancelled work that ends within so many milliseconds keeps its worker, which saves starting one. */
const GRACE = 50;
/** A worker never gives memory back, so one with more than this is replaced. */
const MOST_IDLE_BYTES = 128 << 20;
const MOST_IDLE = 2;
const OUT_OF_MEMORY = "the browser ran out of memory; try a smaller game or table, or close other tabs";

// All workers share the compiled code, and so what the browser has optimised of it.
const compiled = fetch(engineUrl).then(({ body }) => {
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(
    new globalThis.Response(bytes, { headers: { "Content-Type": "application/wasm" } }),
  );
});
const idle = new Set<Worker>();

function release(worker: Worker): void {
  worker.onmessage = null;
  worker.onerror = () => {
    idle.delete(worker);
    worker.terminate();
  };
  idle.add(worker);
}

function take(): Worker {
  const [worker = new EngineWorker()] = idle;
  idle.delete(worker);
  if (idle.size === 0) release(new EngineWorker());
  return worker;
}

release(new EngineWorker());

export interface Listener {
  onProgress: (progress: Progress) => void;
  onResult: (result: Result<Response, Failure>) => void;
}

/** The listener hears nothing after the signal. */
export function ask(request: Request, signal: AbortSignal, listener: Listener): void {
  const conclude = (result: Result<Response, Failure>): void => {
    if (!signal.aborted) listener.onResult(result);
  };
  const fail = (message: string): void => conclude({ Err: { kind: "crash", message } });

  const start = (module: WebAssembly.Module): void => {
    if (signal.aborted) return;
    const worker = take();
    let isBusy = true;
    const finish = (isReusable: boolean): void => {
      if (!isBusy) return;
      isBusy = false;
      worker.onmessage = worker.onerror = null;
      if (isReusable && idle.size < MOST_IDLE) release(worker);
      else worker.terminate();
    };
    const crash = (cause: string): void => {
      finish(false);
      fail(`the engine crashed (${cause})`);
    };
    worker.onerror = (event) => crash(event.message);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.kind === "answer") {
        finish(data.bytes <= MOST_IDLE_BYTES);
        conclude(data.result);
      } else if (data.kind === "outOfMemory") {
        finish(false);
        fail(OUT_OF_MEMORY);
      } else if (data.kind === "crash") {
        crash(data.cause);
      } else if (!signal.aborted) {
        listener.onProgress(data);
      }
    };
    signal.addEventListener("abort", () => setTimeout(() => finish(false), GRACE));
    worker.postMessage({ module, request } satisfies Job);
  };
  compiled
    .then(start)
    .catch((error: unknown) => fail(`this browser cannot run the engine (${String(error)})`));
}
