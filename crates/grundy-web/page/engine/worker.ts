// Runs the engine, one request at a time.

import { answer, initSync } from "../../generated/grundy_web";
import type { Failure, Request, Response, Result } from "./protocol";
import { report } from "./reports";

export interface Job {
  module: WebAssembly.Module;
  request: Request;
}

addEventListener("message", ({ data: { module, request } }: MessageEvent<Job>) => {
  try {
    const { memory } = initSync({ module });
    const result = JSON.parse(answer(JSON.stringify(request))) as Result<Response, Failure>;
    report({ kind: "answer", result, bytes: memory.buffer.byteLength });
  } catch (error) {
    // A panic has been reported by now. Rust's only other way to trap is a failed allocation.
    report(
      error instanceof WebAssembly.RuntimeError
        ? { kind: "outOfMemory" }
        : { kind: "crash", cause: String(error) },
    );
  }
});
