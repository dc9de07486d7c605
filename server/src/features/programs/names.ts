import { type Shell, shellOf } from "../../embedded/shell/shell";
import { writesOf } from "../../embedded/shell/variables";
import { fieldsOf } from "../../embedded/summary/dependencies";
import { referencesAt } from "../../embedded/summary/interpreter/scopes";
import { siteOf } from "../../embedded/summary/values/values";
import { summaryOf } from "../../flow/tools/summary";
import { toolFactsOf } from "../../flow/tools/tool";
import { fieldsOf as slotsOf, schemaOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import type { Location } from "../../text/site";
import { contains, type Span, touches } from "../../text/span";
import { locateIn, programsAt, scriptProgramOf } from "./programs";

export interface Mention {
  readonly location: Location;
  readonly isDefinition: boolean;
}

type ShellName = Span & { readonly key: string; readonly role: "definition" | "read" };

/** The variables and the functions of a shell text. Scopes are not told apart, as a shell's are dynamic. */
function namesIn(shell: Shell): ShellName[] {
  const named = (prefix: string, name: string, from: number, role: ShellName["role"]): ShellName => {
    const start = shell.text.text.indexOf(name, from);
    return { key: prefix + name, role, start, end: start + name.length };
  };
  const functions = shell.nodes.filter((node) => node.kind === "function");
  const isFunction = (name?: string) => functions.some((defined) => defined.name === name);
  return [
    ...[...writesOf(shell).values()].flat().map(({ name, node }) => named("$", name, node.start, "definition")),
    ...shell.nodes.flatMap((node) =>
      node.kind === "parameter" && /^[A-Za-z_]/.test(node.name) ? named("$", node.name, node.start, "read") : [],
    ),
    ...functions.map(({ name, start, keyword }) =>
      named("", name, start + (keyword ? "function".length : 0), "definition"),
    ),
    ...shell.commands.flatMap(({ name, words: [word] }) =>
      name && word && isFunction(name) ? named("", name, word.start, "read") : [],
    ),
  ].sort((a, b) => a.start - b.start);
}

function shellReferencesAt(shell: Shell, offset: number): ShellName[] {
  const names = namesIn(shell);
  const key = names.find(({ start, end }) => start <= offset && offset <= end)?.key;
  return names.filter((name) => name.key === key);
}

/** Every mention of the variable or function at an offset, within its program. */
export function mentionsAt(unit: Unit, path: string, offset: number): Mention[] {
  for (const program of programsAt(unit, path, offset)) {
    const script = scriptProgramOf(program);
    const found = script
      ? referencesAt(script, program.offset)
      : shellReferencesAt(shellOf(program.code), program.offset);
    if (found.length > 0)
      return found.map((span) => ({
        location: locateIn(unit, program.code.text, span),
        isDefinition: span.role === "definition",
      }));
  }
  return [];
}

/** From `os.environ["X"]` to the `X=…` that sets it. */
export function settingsAt(unit: Unit, path: string, offset: number): Location[] {
  const [program] = programsAt(unit, path, offset);
  if (!program) return [];
  const here = { start: program.offset, end: program.offset };
  const { text } = program.code;
  const read = summaryOf(program.body).reads.find(
    (one) =>
      one.kind === "environment" &&
      one.name &&
      one.at.text === text &&
      touches(one.at, here) &&
      touches({ start: text.text.indexOf(one.name, one.at.start), end: one.at.end }, here),
  );
  return read?.kind === "environment" && read.setAt ? [unit.locate(siteOf(read.setAt))] : [];
}

/** Where tools print the field of a schema that is declared at a place. */
export function printingsOf(unit: Unit, declared: Location): Location[] {
  const places = [...unit.nodes.values()].flatMap((node) => {
    const schema = node.kind === "tool" ? schemaOf(unit, node, "output") : undefined;
    const slot =
      schema &&
      [...slotsOf(schema).values()].find(
        ({ declaration: { key } }) =>
          key.site.anchor.path === declared.path && contains(unit.locate(key.site), declared),
      );
    const body = slot && toolFactsOf(node).body;
    const entries = (body && !body.namesTool && fieldsOf(summaryOf(body)).get(slot.name)?.entries) || [];
    return entries.map(({ at, exit }) => unit.locate(siteOf(at ?? exit.at)));
  });
  return [...new Map(places.map((place) => [`${place.path} ${place.start}`, place])).values()];
}
