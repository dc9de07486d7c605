import type { BotNode } from "../../model/graph";
import { type Passage, passagesOfNode } from "../../model/passages";
import { readsOf } from "../../model/reads";
import { nodeNamedBy } from "../../model/resolve";
import { fieldOf } from "../../model/types";
import type { Unit } from "../../model/unit";

export const promptPassagesOf = (unit: Unit, node: BotNode): Passage[] =>
  passagesOfNode(unit, node).filter(({ place }) => place === "prompt");

/** Some prompt of the node renders a value of that name, alone or in a whole output. */
export const isShown = (unit: Unit, node: BotNode, name: string): boolean =>
  promptPassagesOf(unit, node)
    .flatMap(readsOf)
    .some(({ namespace, path, passage }) => {
      if (path.at(-1) === name || (namespace === "input" && (path[0] ?? name) === name)) return true;
      const whole = namespace === "outputs" ? nodeNamedBy(unit, passage, path) : undefined;
      return whole?.parts === path.length && fieldOf(unit, whole.node, "output", name) !== undefined;
    });

/** The matches that lie outside every `{{…}}`. */
export const matchesInProse = (passage: Passage, pattern: RegExp): RegExpExecArray[] =>
  [...passage.text.text.matchAll(pattern)].filter(
    ({ index }) => !/\{\{[^{}]*$/.test(passage.text.text.slice(Math.max(0, index - 200), index + 1)),
  );
