import { tickStep } from "d3-array";
import type { VNode } from "preact";
import type { Axis } from "../engine/protocol";

/** The room left of the cells and under them, in pixels. */
export const MARGIN = { left: 40, bottom: 36, top: 18, right: 8 };

/** A picture of cells that are all of one size. The first is at the bottom left. */
export interface Drawing {
  cell: { width: number; height: number };
  marks: VNode;
  /** The labels of the upright axis, each with its distance from the top of the cells. */
  levels: [y: number, label: string][];
}

/** Round values of an axis with their indices, at least `apart` pixels from each other. */
export function labelled(
  { values }: Axis,
  cellSize: number,
  apart: number,
): [index: number, label: string][] {
  const step = BigInt(Math.ceil(tickStep(0, (1.5 * apart) / cellSize, 1)));
  return [...values.entries()].filter(([, value]) => BigInt(value) % step === 0n);
}
