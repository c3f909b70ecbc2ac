import type { VNode } from "preact";
import { Switch } from "../controls/Switch";
import type { Cells, View } from "../engine/protocol";
import type { Answer } from "../engine/useAnswer";
import { capitalised, Status } from "../results/Status";
import { Chart } from "./Chart";
import { Groups } from "./Groups";

/** Which positions the user wants to see. */
export interface Framing {
  kind?: string;
  sliders: number[];
  zoom: number;
}

const ZOOMS: [number, string][] = [
  [0, "Few"],
  [1, "More"],
  [2, "Most"],
];

interface Props {
  answer: Answer;
  /** While the framing changes, this is still the last picture of these rules. */
  view?: View;
  framing: Framing;
  onFraming: (framing: Framing) => void;
  onPlay: (input: string) => void;
}

function Sliders({
  picture,
  framing,
  onFraming,
}: { picture: Cells } & Pick<Props, "framing" | "onFraming">): VNode {
  const indices = picture.sliders.map(({ index }, place) => framing.sliders[place] ?? index);
  return (
    <>
      {picture.sliders.map(({ name, values }, place) => (
        <div key={name} class="slider">
          <code>
            {name} = {values[indices[place] ?? 0]}
          </code>
          <input
            type="range"
            aria-label={name}
            aria-valuetext={values[indices[place] ?? 0]}
            max={values.length - 1}
            value={indices[place]}
            onInput={(event) =>
              onFraming({ ...framing, sliders: indices.with(place, event.currentTarget.valueAsNumber) })
            }
          />
        </div>
      ))}
    </>
  );
}

function Picture({ view, framing, onFraming, onPlay }: Props & { view: View }): VNode {
  const { picture, has_values: hasValues, legend } = view;
  if (picture.shape === "groups") {
    return <Groups groups={picture.groups} hasValues={hasValues} zoom={framing.zoom} onPlay={onPlay} />;
  }
  const hasDraws = picture.cells.some((cell) => cell?.outcome === "draw");
  return (
    <>
      <p class={picture.axes.length === 1 ? "legend of-plot" : "legend"}>
        {hasValues && <span>{capitalised(legend)}</span>}
        <span>
          <i class="loss" />
          First player loses
        </span>
        {hasDraws && (
          <span>
            <i class="draw" />
            Draw
          </span>
        )}
        <span>
          <i class="win" />
          First player wins
        </span>
      </p>
      <Sliders picture={picture} framing={framing} onFraming={onFraming} />
      <Chart picture={picture} hasValues={hasValues} onPlay={onPlay} />
    </>
  );
}

export function PictureCard(props: Props): VNode {
  const { answer, view, framing, onFraming } = props;
  const kinds = view?.kinds ?? [];
  return (
    <section class="card picture" aria-labelledby="picture-title" aria-busy={answer.status === "working"}>
      <div class="heading">
        <h2 id="picture-title">Small positions</h2>
        {kinds.length > 1 && (
          <select
            aria-label="Kind of position"
            value={framing.kind ?? kinds[0]}
            onChange={(event) => onFraming({ ...framing, kind: event.currentTarget.value, sliders: [] })}
          >
            {kinds.map((kind) => (
              <option key={kind}>{kind}</option>
            ))}
          </select>
        )}
        <Switch
          label="How many positions"
          choices={ZOOMS}
          value={framing.zoom}
          onChange={(zoom) => onFraming({ ...framing, zoom })}
        />
      </div>
      {view && (
        <div class={answer.status === "done" ? "stack" : "stack outdated"}>
          <Picture {...props} view={view} />
        </div>
      )}
      <Status answer={answer} />
    </section>
  );
}
