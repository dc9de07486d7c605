import type { BodyReport, HoleReport } from "../../../server/src/dry-run/report";
import { goesTo, Text } from "../parts";
import { cut, visible } from "../text";
import { Folded } from "./folded";
import { linesOf, type Piece } from "./lines";

/** Each has a colour and an underline of its own. */
export const ORIGINS = {
  given: "You, a values file or a preset gave it",
  default: "The declared default",
  derived: "Worked out from other values",
  invented: "Made up from its type, since nothing gives it",
  missing: "Nothing gives it",
  unset: "Not in the engine's environment, so left as written",
};

const originOf = ({ kind, from, text, source }: HoleReport) =>
  kind === "environment" && text === source ? "unset" : from;

function describe(hole: HoleReport, data: BodyReport["data"]): string {
  const carried = hole.variable === undefined ? undefined : data?.[hole.variable];
  return [
    hole.source,
    `${ORIGINS[originOf(hole)]}${hole.via ? `: ${hole.via}` : ""}.`,
    ...(carried === undefined ? [] : [`The variable holds: ${cut(carried, 200)}`]),
    ...(hole.june === undefined ? [] : [`The engine of June 2026 writes: ${cut(hole.june, 200) || "nothing"}`]),
  ].join("\n");
}

interface Props {
  readonly text: string;
  readonly holes?: readonly HoleReport[];
  readonly data?: BodyReport["data"];
  /** From 1. */
  readonly faultyLine?: number;
}

export function Code({ text, holes = [], data, faultyLine }: Props) {
  const lines = linesOf(text, holes).map((pieces, index) => ({ pieces, isFaulty: index + 1 === faultyLine }));
  const drawPiece = ({ text, hole, continues }: Piece) =>
    hole ? (
      <span
        class={`hole ${originOf(hole)} ${hole.june === undefined ? "" : "june"}`}
        title={visible(describe(hole, data))}
        {...goesTo(hole.at)}
        tabindex={continues ? -1 : 0}
      >
        <Text of={text} />
      </span>
    ) : (
      <Text of={text} />
    );
  return (
    <div class="code">
      <Folded
        rows={lines}
        noun="line"
        isNotable={({ pieces, isFaulty }) => isFaulty || pieces.some(({ hole, continues }) => hole && !continues)}
      >
        {({ pieces, isFaulty }, index) => (
          <div class={isFaulty ? "line faulty" : "line"} data-number={index + 1}>
            {pieces.map(drawPiece)}
          </div>
        )}
      </Folded>
    </div>
  );
}

/** Of the holes that a text has. */
export function Legend({ holes }: { holes: readonly HoleReport[] }) {
  const present = new Set<string>(holes.map(originOf));
  return (
    <ul class="legend bar small" aria-label="Where the values came from">
      <li class="faint">Key:</li>
      {Object.entries(ORIGINS)
        .filter(([origin]) => present.has(origin))
        .map(([origin, meaning]) => (
          <li key={origin} class={`hole ${origin}`} title={meaning}>
            {origin === "unset" ? "left as written" : origin}
          </li>
        ))}
      {holes.some(({ june }) => june !== undefined) && <li class="faint">† June's engine fills it differently</li>}
    </ul>
  );
}
