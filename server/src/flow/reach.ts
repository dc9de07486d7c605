import { canBoth, NEVER } from "../embedded/summary/values/conditions";
import { query } from "../incremental/query";
import type { BotEdge } from "../model/graph";
import type { Unit } from "../model/unit";
import { isWhollyKnown } from "./certainty";
import { unlessTooComplex } from "./gates/logic";
import { gatesOf } from "./gates/ways";

/** The edges that some run can take before a node has run, as far as the conditions tell. Empty if that is not known. */
export const edgesTakenWithout = query((unit: Unit, avoided: string): ReadonlySet<BotEdge> => {
  const gates = isWhollyKnown(unit) ? gatesOf(unit) : undefined;
  const taken =
    gates &&
    unlessTooComplex(() => {
      const { explorer, start } = gates;
      const { arrivals } = explorer.explore([start], {
        stanceOf: (name) => (name === avoided ? undefined : "any"),
        crosses: ({ skipped }) => !skipped,
      });
      return [start, ...arrivals].flatMap((arrival) => {
        const state = arrival.node === avoided ? NEVER : explorer.run(arrival, "any");
        const moves = explorer.sequence.moves.get(arrival.node) ?? [];
        return moves.flatMap(({ edge, launch, to, when }) =>
          canBoth(state, when) ? [edge, launch].filter((one) => one?.to === to) : [],
        );
      });
    });
  return new Set(taken?.filter((edge) => edge !== undefined));
});
