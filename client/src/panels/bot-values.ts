import { stringify } from "yaml";
import type { ValueNames } from "../../../server/src/lsp/protocol/dry-run";
import type { JsonData } from "../../../server/src/model/values/json-data";
import { getOrAdd } from "../../../server/src/text/collections";
import { NameHistory } from "./renames";
import { type Base, Values } from "./values";

/** What a node had at one step of the workflow's dry run. */
export interface Step {
  readonly label: string;
  readonly values: JsonData;
}

/** All the values that the panel has for one bot, whichever of its files a node is in. */
export class BotValues {
  private readonly histories = new Map<string, NameHistory>();
  private readonly isLost = (section: string, name: string) => this.histories.get(section)?.hasLost(name) ?? false;
  /** A step is looked at beside the author's own values, and keeps what was typed in it. */
  private readonly steps = new Map<string, Values>();
  own = new Values(this.isLost);

  /** `uri` is the main file's. */
  constructor(public uri: string) {}

  /** Drops the author's edits. */
  startFrom(base?: Base): void {
    this.own = new Values(this.isLost, base);
  }

  at(node: string, { label, values }: Step): Values {
    // What a step lacks was missing on its path, and must not be made up.
    const text = stringify({ nodes: { [node]: Object.assign({ invent: false }, values) } }, { lineWidth: 0 });
    return getOrAdd(this.steps, label + text, () => new Values(this.isLost, { label, read: async () => text }));
  }

  /** Carries the values over to whatever was renamed. Gives the nodes' new names by their old ones. */
  follow(names: ValueNames): Map<string, string> {
    const renames = Object.entries(names).flatMap(([section, now]) =>
      getOrAdd(this.histories, section, () => new NameHistory())
        .advance(now)
        .map(([from, to]) => ({ section, from, to })),
    );
    for (const values of [this.own, ...this.steps.values()]) for (const rename of renames) values.rename(rename);
    return new Map(renames.filter(({ section }) => section === "nodes").map(({ from, to }) => [from, to]));
  }
}
