import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cells, Entry } from "../engine/protocol";
import { labelled, MARGIN } from "./drawing";
import { heatMap } from "./heatMap";
import { plot } from "./plot";
import { Readout } from "./Readout";

interface Props {
  picture: Cells;
  hasValues: boolean;
  onPlay: (input: string) => void;
}

type Place = [column: number, row: number];

const STEPS: Record<string, Place | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** A plot or a heat map, with a cursor for the pointer and the keys. */
export function Chart({ picture, hasValues, onPlay }: Props): VNode {
  const { axes, cells } = picture;
  const [across, up] = axes;
  const [columns, rows] = [across.values.length, up?.values.length ?? 1];
  const frame = useRef<HTMLDivElement>(null);
  const room = Math.max(useWidth(frame) - MARGIN.left - MARGIN.right, 1);
  const { cell, marks, levels } = useMemo(
    () => (axes.length === 2 ? heatMap(cells, axes, hasValues, room) : plot(cells, room)),
    [axes, cells, hasValues, room],
  );
  const [width, height] = [cell.width * columns, cell.height * rows];
  const [cursor, setCursor] = useState<Place>();
  // A finger cannot point without a tap, so its tap starts no game.
  const [isTouch, setTouch] = useState(false);

  const within = ([column, row]: Place): Place => [
    Math.max(0, Math.min(column, columns - 1)),
    Math.max(0, Math.min(row, rows - 1)),
  ];
  const entryAt = ([column, row]: Place): Entry | null => cells[row * columns + column] ?? null;
  const placeOf = (event: MouseEvent): Place => {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    const [x, y] = [event.clientX - left - MARGIN.left, event.clientY - top - MARGIN.top];
    return within([Math.floor(x / cell.width), Math.floor((height - y) / cell.height)]);
  };
  const playAt = (place: Place): void => {
    const entry = entryAt(place);
    if (entry) onPlay(entry.input);
  };
  const point = (event: PointerEvent): void => {
    setTouch(event.pointerType === "touch");
    setCursor(placeOf(event));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [step, [column, row]] = [STEPS[event.key], cursor ?? [0, 0]];
    if (step) setCursor(within([column + step[0], row + step[1]]));
    else if (event.key === "Enter" || event.key === " ") playAt(within([column, row]));
    else return;
    event.preventDefault();
  };
  const place = cursor && within(cursor);
  const labelWidth = 14 + 8 * (across.values.at(-1)?.length ?? 1);

  return (
    <>
      <div
        ref={frame}
        class="chart"
        role="application"
        tabIndex={0}
        aria-label={`${up ? "Heat map" : "Plot"} by ${axes.map(({ name }) => name).join(" and ")}. The arrow keys move, and Enter plays.`}
        onKeyDown={onKeyDown}
        onFocus={() => setCursor((own) => own ?? [0, 0])}
      >
        <svg
          width={MARGIN.left + width + MARGIN.right}
          height={MARGIN.top + height + MARGIN.bottom}
          aria-hidden="true"
          onPointerDown={point}
          onPointerMove={point}
          onClick={(event) => {
            if (!isTouch) playAt(placeOf(event));
          }}
        >
          <g transform={`translate(${MARGIN.left} ${MARGIN.top})`}>
            {marks}
            <g class="axis">
              {levels.map(([y, label]) => (
                <text key={y} x={-8} y={y} text-anchor="end">
                  {label}
                </text>
              ))}
              {labelled(across, cell.width, labelWidth).map(([index, label]) => (
                <text key={index} x={(index + 0.5) * cell.width} y={height + 11} text-anchor="middle">
                  {label}
                </text>
              ))}
              <text class="name" x={width / 2} y={height + 27} text-anchor="middle">
                {across.name}
              </text>
              {up && (
                <text class="name" x={-16} y={-10}>
                  {up.name}
                </text>
              )}
            </g>
            {place && (
              <rect
                class={up ? "cursor" : "cursor column"}
                x={place[0] * cell.width - 0.5}
                y={height - (place[1] + 1) * cell.height - 0.5}
                width={cell.width}
                height={cell.height}
                rx={2}
              />
            )}
          </g>
        </svg>
      </div>
      <Readout
        entry={place && entryAt(place)}
        hasValues={hasValues}
        hint="Point at a position to read it. Click it to play from there."
        onPlay={isTouch ? onPlay : undefined}
      />
    </>
  );
}
