import { max } from "d3-array";
import type { VNode } from "preact";
import type { Axis, Entry } from "../engine/protocol";
import { type Drawing, labelled } from "./drawing";

const MOST_HEIGHT = 560;
const WIDEST_CELL = 30;
const TALLEST_CELL = 20;
const DIGIT_WIDTH = 7;
const LINE_HEIGHT = 13;

/** The values of two numbers. A larger value is deeper, and a plain loss is solid. */
export function heatMap(
  cells: (Entry | null)[],
  [across, up]: [Axis, Axis],
  hasValues: boolean,
  room: number,
): Drawing {
  const [columns, rows] = [across.values.length, up.values.length];
  const width = Math.min(room / columns, WIDEST_CELL);
  const height = Math.min(width, TALLEST_CELL, MOST_HEIGHT / rows);
  const gap = width >= 10 ? 1 : 0;
  const most = max(cells, (cell) => Math.abs(Number(cell?.answer ?? 0))) || 1;
  const digits = max(cells, (cell) => cell?.answer.length) ?? 1;
  const showsValues = hasValues && height >= LINE_HEIGHT && width >= digits * DIGIT_WIDTH + 2;
  const square = ({ answer, outcome }: Entry, index: number): VNode => {
    const [x, y] = [(index % columns) * width, (rows - 1 - Math.floor(index / columns)) * height];
    const isSolid = outcome === "loss" && (!showsValues || answer === "0");
    const depth = hasValues ? 0.08 + (0.5 * Math.abs(Number(answer))) / most : 0.14;
    return (
      <g key={index} class={isSolid ? `${outcome} solid` : outcome}>
        <rect
          x={x}
          y={y}
          width={width - gap}
          height={height - gap}
          rx={2 * gap}
          fill-opacity={isSolid ? 1 : depth}
        />
        {showsValues ? (
          <text x={x + (width - gap) / 2} y={y + height / 2}>
            {answer}
          </text>
        ) : (
          outcome === "draw" && <circle cx={x + width / 2} cy={y + height / 2} r={height / 5} />
        )}
      </g>
    );
  };
  return {
    cell: { width, height },
    marks: <g class="map">{cells.map((cell, index) => cell && square(cell, index))}</g>,
    levels: labelled(up, height, 2 * LINE_HEIGHT).map(([index, label]) => [
      (rows - 0.5 - index) * height,
      label,
    ]),
  };
}
