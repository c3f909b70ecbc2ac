import { extent, ticks } from "d3-array";
import type { VNode } from "preact";
import type { Entry } from "../engine/protocol";
import type { Drawing } from "./drawing";

const HEIGHT = 120;
const PADDING = 8;
const WIDEST_CELL = 48;

/** The values of one number. A lost position is a diamond. */
export function plot(cells: (Entry | null)[], room: number): Drawing {
  const width = Math.min(room / cells.length, WIDEST_CELL);
  const [least = 0, most = 1] = extent([0, 1, ...cells.map((cell) => Number(cell?.answer ?? 0))]);
  const y = (value: number): number => PADDING + ((most - value) / (most - least)) * (HEIGHT - 2 * PADDING);
  const radius = Math.max(1.2, Math.min(4, width / 3));
  const levels = ticks(least, most, 4).filter(Number.isInteger);
  const point = ({ answer, outcome }: Entry, x: number): VNode => {
    const [top, reach] = [y(Number(answer)), radius * 1.4];
    return (
      <g key={x} class={outcome}>
        {width >= 3 && <line class="stem" x1={x} x2={x} y1={y(0)} y2={top} />}
        {outcome === "loss" ? (
          <path d={`M${x - reach} ${top}l${reach} ${-reach} ${reach} ${reach} ${-reach} ${reach}z`} />
        ) : (
          <circle cx={x} cy={top} r={radius} />
        )}
      </g>
    );
  };
  const marks = (
    <g class="plot">
      {levels.map((level) => (
        <line key={level} class="level" x2={width * cells.length} y1={y(level)} y2={y(level)} />
      ))}
      {cells.map((cell, index) => cell && point(cell, (index + 0.5) * width))}
    </g>
  );
  const label = new Intl.NumberFormat("en", { notation: "compact" });
  return {
    cell: { width, height: HEIGHT },
    marks,
    levels: levels.map((level) => [y(level), label.format(level)]),
  };
}
