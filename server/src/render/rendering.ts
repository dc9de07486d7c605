import type { Value } from "../model/values/value";
import type { Reference } from "../syntax/strings/template";
import type { MappedText } from "../text/mapped-text";
import type { Site } from "../text/site";

export type Origin = "given" | "default" | "derived" | "invented" | "missing";

/** What a look-up knows of one reference. */
export interface Resolved {
  /** Absent if it is missing. */
  readonly value?: Value;
  readonly from: Origin;
  /** The declared type of exactly this path, if it has one. A command writes `json` and `string[]` in their own ways. */
  readonly type?: string;
  /** Where the value came from, in a few words: `preset fast`. */
  readonly via?: string;
}

/** For a secret it gives `secretPlaceholder(name)`, or the path of a file secret: never the secret. */
export type Lookup = (reference: Reference) => Resolved;

/** The engine's environment. A name that is not in it is unset. */
export type Environment = ReadonlyMap<string, string>;

interface Filled extends Resolved {
  /** As the author wrote it. */
  readonly source: string;
  /** What stands in its place, and where in the rendered text. */
  readonly text: string;
  readonly offset: number;
  readonly site: Site;
}

export interface ReferenceHole extends Filled {
  readonly kind: "reference";
  /** Its offsets are those after the environment pass: use `site` to find it in the file. */
  readonly reference: Reference;
  /** In a shell script, the generated variable that carries the value. */
  readonly variable?: string;
}

/** `${NAME}` or `${NAME:-default}`. One that is `missing` is left for the interpreter. */
export interface EnvironmentHole extends Filled {
  readonly kind: "environment";
  /** Absent for a form that does not read the environment, such as `${localWorkspaceFolder}`. */
  readonly name?: string;
}

export type FilledHole = ReferenceHole | EnvironmentHole;

export interface Rendering {
  readonly text: MappedText;
  /** In the order of the text. */
  readonly holes: readonly FilledHole[];
}

export const MISSING: Resolved = { from: "missing" };

export const secretPlaceholder = (name: string): string =>
  `__ITERION_SECRET_${/[^_](.*[^_])?/s.exec(name)?.[0] ?? ""}__`;
