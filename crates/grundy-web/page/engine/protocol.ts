// The part of grundy-engine's requests and responses that the page uses. The Rust types say what each means.

export type Goal = "values" | "winner";
export type Language = "cpp" | "python" | "rust";
export type Side = "A" | "B";
export type Outcome = "win" | "draw" | "loss";
export type Standing = "open" | "unproved" | "proved_in_part" | "proved" | "wrong";

export interface Layout {
  rows?: boolean;
  list?: boolean;
  grid?: boolean;
  labels?: string;
  align?: string;
  from?: number;
}

export interface Request {
  verb:
    | { name: "prove"; claim?: string; emit: Language[] }
    | { name: "guess"; emit: Language[] }
    | { name: "view"; sliders: number[]; zoom: number }
    | { name: "play"; start: string; side: Side; moves: number[] };
  source: { text: string };
  goal?: Goal;
  kind?: string;
  layout?: Layout;
}

export type Result<T, E> = { Ok: T } | { Err: E };
export type Tone = "plain" | "faint" | "marked" | "formula" | { value: number } | { verdict: Standing };
export type Text = [Tone, string][];

export interface Code {
  language: Language;
  text: Result<string, string>;
  warning: string | null;
}

export interface Response {
  standing: Standing | null;
  text: Text;
  details: View | Play | { verb: "prove" | "guess" | "solve" };
  code: Code[];
  remarks: string[];
}

/** Its span counts the bytes of UTF-8. */
export interface Mistake {
  message: string;
  span: { start: number; end: number };
  line: number;
  column: number;
}

export type Failure =
  | { kind: "text"; input: "source" | "claim"; mistake: Mistake }
  | { kind: "other"; message: string }
  /** The page makes this one, when a worker dies. */
  | { kind: "crash"; message: string };

export interface Entry {
  input: string;
  label: string;
  short: string;
  answer: string;
  outcome: Outcome;
}
export interface Axis {
  name: string;
  values: string[];
}
export interface Group {
  label: string;
  entries: Entry[];
  count: number;
}

export interface Cells {
  shape: "cells";
  axes: [Axis] | [Axis, Axis];
  sliders: (Axis & { index: number })[];
  cells: (Entry | null)[];
}

export interface View {
  verb: "view";
  legend: string;
  has_values: boolean;
  kinds: string[];
  example: string | null;
  picture: Cells | { shape: "groups"; groups: Group[] };
}

export interface Prospect {
  outcome: Outcome;
  lead: string | null;
}
export interface Choice {
  from: string | null;
  to: string;
  prospect: Prospect;
}

export interface Play {
  verb: "play";
  start: string;
  history: { mover: Side; left: string }[];
  position: string;
  lead: string | null;
  prospect: Prospect;
  options: Choice[];
  finish: string | null;
}
