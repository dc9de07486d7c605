import type { Unit } from "../../model/unit";
import type { Site } from "../../text/site";

/** Most are the words that `properties.json` uses for `defines` and `references`. */
export type SymbolKind =
  | "node"
  | "prompt"
  | "schema"
  | "field"
  /** A field of a node's input that no schema declares. The `with` keys that map it define it. */
  | "input-key"
  /** A field of a node's output that no schema declares. An `expr` key defines it, if anything does. */
  | "output-key"
  | "var"
  | "secret"
  | "attachment"
  | "preset"
  | "artifact"
  | "event"
  | "loop"
  | "foreach"
  | "resource"
  | "mcp_server"
  | "cursor"
  | "cursor-value"
  | "supervisor"
  | "contract"
  | "input-port"
  | "output-port"
  | "group"
  | "group-param"
  | "prefix"
  | "workflow"
  | "lambda-param";

/** What a name means in a unit. It need not be declared. */
export interface BotSymbol {
  readonly kind: SymbolKind;
  readonly name: string;
  /**
   * What scopes the name: a field's schema, a key's node (`GROUP.NAME` for a member), the group of a member or a
   * parameter, a value's cursor, a port's contract, or the place of a lambda.
   */
  readonly owner?: string;
  /** The main file of another bot, for a var that a subbot's `with` sets. */
  readonly bot?: string;
}

export interface Meaning {
  readonly symbol: BotSymbol;
  readonly isDefinition: boolean;
}

export interface Occurrence extends Meaning {
  readonly site: Site;
}

export interface Name {
  readonly text: string;
  readonly site: Site;
}

/** A name as written. Finding mentions needs no unit, so they are cached with their syntax and resolved on demand. */
export interface Mention extends Name {
  /** Several if the name does double duty, as `{{input.x}}` does in a prompt that two nodes share. */
  meaningsIn(unit: Unit): readonly Meaning[];
}

/** Equal for two occurrences of one symbol, also between bots. */
export const identityOf = (unit: Unit, { kind, name, owner = "", bot = unit.main.path }: BotSymbol): string =>
  [bot, kind, owner, name].join("\0");

export const used = (symbol: BotSymbol): Meaning => ({ symbol, isDefinition: false });

export const defined = (symbol: BotSymbol): Meaning => ({ symbol, isDefinition: true });

export const mention = ({ text, site }: Name, meaningsIn: Mention["meaningsIn"]): Mention => ({
  text,
  site,
  meaningsIn,
});

export const use = (name: Name, kind: SymbolKind, owner?: string): Mention =>
  mention(name, () => [used({ kind, name: name.text, owner })]);

export const definition = (name: Name, kind: SymbolKind, owner?: string): Mention =>
  mention(name, () => [defined({ kind, name: name.text, owner })]);

const NOUNS: Partial<Record<SymbolKind, string>> = {
  "input-key": "field",
  "output-key": "field",
  foreach: "loop",
  mcp_server: "server",
  "cursor-value": "position",
  "input-port": "port",
  "output-port": "port",
  "group-param": "parameter",
  "lambda-param": "lambda parameter",
};

/** What a message calls it. */
export const nounOf = (kind: SymbolKind): string => NOUNS[kind] ?? kind;
