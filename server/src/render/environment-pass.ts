import { bracedFormsOf } from "../syntax/strings/braced-forms";
import { type MappedText, MappedTextBuilder } from "../text/mapped-text";
import type { Environment, EnvironmentHole, Rendering } from "./rendering";

/** Replaces `${NAME}` and `${NAME:-default}` in a tool body. A name that is set wins, even if it is empty. */
export function environmentPass(body: MappedText, environment: Environment): Rendering {
  const output = new MappedTextBuilder(body);
  const holes: EnvironmentHole[] = [];
  let done = 0;
  for (const form of bracedFormsOf(body)) {
    const { start, end, source, name, fallback } = form;
    const offset = output.copy(done, start).length;
    const given = environment.get(name);
    const value = given ?? fallback;
    if (value === undefined) output.copy(start, end);
    else output.replace(start, end, value);
    const from = given !== undefined ? "given" : fallback !== undefined ? "default" : "missing";
    holes.push({
      kind: "environment",
      name,
      source,
      text: value ?? source,
      offset,
      site: body.site(form),
      value,
      from,
    });
    done = end;
  }
  return { text: holes.length > 0 ? output.copy(done, body.text.length).build() : body, holes };
}
