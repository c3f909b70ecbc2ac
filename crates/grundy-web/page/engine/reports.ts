// What a worker tells the page. The engine calls these functions from Rust.

import type { Failure, Response, Result } from "./protocol";

export type Progress = { kind: "activity"; activity: string } | { kind: "soFar"; response: Response };

export type Report =
  | Progress
  | { kind: "answer"; result: Result<Response, Failure>; bytes: number }
  | { kind: "crash"; cause: string }
  | { kind: "outOfMemory" };

export function report(message: Report): void {
  postMessage(message);
}

export function reportActivity(activity: string): void {
  report({ kind: "activity", activity });
}

export function reportSoFar(response: string): void {
  report({ kind: "soFar", response: JSON.parse(response) as Response });
}

export function reportPanic(cause: string): void {
  report({ kind: "crash", cause });
}
