import { json, textOrJson } from "../model/values/format";
import type { Reference } from "../syntax/strings/template";
import { getOrAdd } from "../text/collections";
import { isEscaped } from "../text/escape";
import { lazy } from "../text/lazy";
import type { MappedText } from "../text/mapped-text";
import { environmentPass } from "./environment-pass";
import { type Filler, type Filling, referencePass } from "./reference-pass";
import { type Environment, type Lookup, MISSING, type Rendering, type Resolved } from "./rendering";
import { scriptPositions } from "./script-positions";
import { commandText } from "./shell-words";

/** `command` is a command or a postcondition. The others are scripts. */
export type BodyForm = "command" | "sh" | "bash" | "javascript" | "python";

export interface BodyOptions {
  readonly form: BodyForm;
  readonly lookup: Lookup;
  /** Leave it out to skip the environment pass, as `env_expansion: none` does. */
  readonly environment?: Environment;
}

export interface BodyRendering extends Rendering {
  /** The generated variables through which a shell script gets its values. */
  readonly data: ReadonlyMap<string, string>;
}

/** The engine draws a new one at random for each rendering. */
const DATA_MARKER = "0".repeat(16);

/** The text that the engine hands to the interpreter for a tool's command, script or postcondition. */
export function renderBody(body: MappedText, { form, lookup, environment }: BodyOptions): BodyRendering {
  const expanded = environment ? environmentPass(body, environment) : { text: body, holes: [] };
  const data = new Map<string, string>();
  const asData = form === "sh" || form === "bash" ? dataFiller(expanded.text.text, form, data) : undefined;
  const fill: Filler = (reference, at) => {
    if (reference.namespace === "each") return MISSING;
    const resolved = lookup(reference);
    if (form === "command") return { ...resolved, text: commandText(resolved.value, resolved.type, reference.raw) };
    if (asData && !reference.raw && reference.namespace !== "secrets") return asData(reference, at, resolved);
    return { ...resolved, text: (reference.raw ? textOrJson : json)(resolved.value ?? null) };
  };
  return { ...referencePass(body, fill, expanded), data };
}

/** In a shell script a value never enters the text: the script reads a variable, which this adds to `data`. */
function dataFiller(script: string, shell: "sh" | "bash", data: Map<string, string>) {
  const positions = lazy(() => scriptPositions(script, shell));
  const numbers = new Map<string, number>();
  return ({ source }: Reference, at: number, resolved: Resolved): Filling => {
    const number = getOrAdd(numbers, source, () => numbers.size + 1);
    const position = positions().get(at);
    const inHeredoc = position === "heredoc";
    const variable = `__ITERION_DATA_${DATA_MARKER}_${number}${inHeredoc ? "_JSON" : ""}__`;
    data.set(variable, (inHeredoc ? json : textOrJson)(resolved.value ?? null));
    const bare = inHeredoc || (position !== "backquotes" && isEscaped(script, at));
    return { ...resolved, variable, text: bare ? `\${${variable}}` : `\${${variable}+"$${variable}"}` };
  };
}
