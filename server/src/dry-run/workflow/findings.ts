import type { Unit } from "../../model/unit";
import { strayFixtures } from "./fixtures";
import type { Inspector } from "./inspector";
import type { Steps } from "./limits";
import { deathsOf, type Ending, type Observation, type Walk } from "./trace";

/** An observation in the terms of the first program, with the first path that met it. */
export interface Met extends Omit<Observation, "step"> {
  /** The program that `at` lies in. */
  readonly unit: Unit;
  readonly path: number;
  /** All that met it. Later walks add to it. */
  readonly paths: Set<number>;
  readonly trail: readonly string[];
  /** Of all the walks that met it. */
  readonly shortest: { path: number; trail: readonly string[] };
}

export const failureText = ({ code, detail }: Ending): string => (code ? `${detail} [${code}]` : detail);

/** These make a report `failing`. */
export const isFault = ({ kind }: Met): boolean =>
  ["unresolved_ref", "shell_syntax", "fixture", "death"].includes(kind);

/** Gathers what walks met. Each finding is given once, by the first walk that meets it. */
export class Findings {
  private readonly known = new Map<string, Met>();

  constructor(private readonly inspector: Inspector) {}

  /** `before` is the trail that led to a child. */
  *newIn(walk: Walk, path: number, before: readonly string[] = []): Steps<Met[]> {
    const { trace } = walk;
    const { unit, prefix, fixtures, header } = trace.program;
    const trailTo = (step: number) => [...before, ...trace.visits.slice(0, step).map(({ node }) => prefix + node)];
    const observations: Observation[] = [
      ...strayFixtures(unit, fixtures).map((stray) => ({ ...stray, kind: "fixture" as const, at: header, step: 0 })),
      ...trace.observations,
      ...(yield* this.inspector.inspect(trace)),
      ...deathsOf(walk).map((death) => ({ ...death, kind: "death" as const, detail: failureText(death) })),
    ];
    const met = observations.flatMap(({ node, kind, where, detail, doubt, at, step }): Met[] => {
      const key = JSON.stringify([prefix + node, kind, where, detail, doubt]);
      const known = this.known.get(key);
      if (known && before.length + step < known.shortest.trail.length)
        Object.assign(known.shortest, { path, trail: trailTo(step) });
      if (known?.paths.add(path)) return [];
      const trail = trailTo(step);
      const way = { path, paths: new Set([path]), trail, shortest: { path, trail } };
      const first = { node: prefix + node, kind, where, detail, doubt, at, unit, ...way };
      this.known.set(key, first);
      return [first];
    });
    for (const child of trace.children.values())
      met.push(...(yield* this.newIn(child.walk, path, trailTo(child.step))));
    return met;
  }
}
