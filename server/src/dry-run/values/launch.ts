import { varOf } from "../../model/types";
import type { Unit } from "../../model/unit";
import { convertText } from "../../model/values/convert";
import type { Value, ValueObject } from "../../model/values/value";
import { type Environment, MISSING, type Origin, type Resolved, secretPlaceholder } from "../../render/rendering";
import { readVar } from "../../render/vars";
import type { Value as Literal } from "../../syntax/ast";
import { LANGUAGE } from "../../syntax/language";
import { linesOf, textAt, textOf } from "../../syntax/properties";
import { entriesOf, frontMatterOf, yamlAt } from "../../syntax/yaml";
import { InputError } from "../../text/input-error";
import type { ValueSources } from "./given";
import { noSuch, presetNames } from "./names";
import { faultAt, launchValue } from "./values-file";

const STAND_IN_WORKSPACE = "/workspace";

/** The folder for one of the engine's own names. One that lies outside the workspace is named after it. */
function engineFolder(name: string, workspace: string): string {
  if (name === "PROJECT_DIR") return workspace;
  return name === "BUNDLE_SKILLS_DIR" ? `${workspace}/.claude/iterion-skills` : `/${name.toLowerCase()}`;
}

/** A var, read. `names` are those of the environment that its text refers to. */
export interface VarValue extends Resolved {
  readonly names?: readonly string[];
  /** The text is not of the var's type, and the engine goes on with it as it is. */
  readonly misfit?: boolean;
}

/** What a run starts with: launch values, vars and the environment. Throws an `InputError` for an unknown preset. */
export class Launch {
  /** The given environment, with a placeholder for each name that holds a secret. */
  readonly environment: Environment;
  readonly workspace: { readonly value: string; readonly from: Origin };
  private readonly preset: ValueObject;
  /** The engine's own names, which only a var's text can read. */
  private readonly engineNames: Environment;

  constructor(
    private readonly unit: Unit,
    private readonly sources: ValueSources,
  ) {
    const { env, workspace } = sources.given;
    this.preset = sources.preset === undefined ? new Map() : presetValues(unit, sources.preset);
    this.environment = withoutSecrets(unit, env);
    this.workspace = { value: workspace ?? STAND_IN_WORKSPACE, from: workspace === undefined ? "invented" : "given" };
    this.engineNames = new Map(LANGUAGE.engineNames.map((name) => [name, engineFolder(name, this.workspace.value)]));
  }

  /** The names that the launch gives a value. */
  get names(): string[] {
    return [...new Set([...this.sources.given.vars.keys(), ...this.preset.keys()])];
  }

  /** A launch value as it was given: from the user, or else from the preset. */
  payload(name: string): Resolved {
    const { given, preset } = this.sources;
    if (given.vars.has(name)) return { value: given.vars.get(name), from: "given" };
    return this.preset.has(name) ? { value: this.preset.get(name), from: "given", via: `preset ${preset}` } : MISSING;
  }

  /** The launch value or the default, neither expanded nor converted. This is what the entry node's input holds. */
  asWritten(name: string): Resolved {
    const launched = this.payload(name);
    const fallback = literalValue(this.unit.vars.get(name)?.default);
    return launched.value !== undefined || fallback === undefined ? launched : { value: fallback, from: "default" };
  }

  variable(name: string): VarValue {
    const slot = varOf(this.unit, name);
    const written = this.asWritten(name);
    if (written.value === undefined || (!slot && this.unit.complete)) return MISSING;
    const read = new Set<string>();
    const reading = readVar(written.value, slot?.type ?? "string", (wanted) => {
      read.add(wanted);
      return this.named(wanted);
    });
    const isGiven = (wanted: string) => wanted === "PROJECT_DIR" && this.workspace.from === "given";
    const standIn = [...read].find((wanted) => this.engineNames.has(wanted) && !isGiven(wanted));
    const via = [written.via, standIn && `a stand-in for ${standIn}`].filter(Boolean).join(", ") || undefined;
    return { ...reading, from: written.from, via, names: [...read].filter((wanted) => !this.engineNames.has(wanted)) };
  }

  /** June's engine reads `${X:-d}` as nothing, and keeps the default of a list or a document as text. */
  variableInJune(name: string): Value | undefined {
    const { value, from } = this.asWritten(name);
    if (typeof value !== "string") return undefined;
    const type = varOf(this.unit, name)?.type ?? "string";
    const staysText = from === "default" && (type === "json" || type === "string[]");
    const text = value.replace(/\$\{\w+:-[^${}]*\}/g, "");
    return readVar(text, staysText ? "string" : type, (wanted) => this.named(wanted)).value;
  }

  private named(name: string): string | undefined {
    return this.engineNames.get(name) ?? this.environment.get(name);
  }
}

function literalValue(literal: Literal | undefined): Value | undefined {
  if (literal?.kind === "number") return literal.integer ? convertText(literal.text, "int") : literal.value;
  if (literal?.kind === "word") return literal.text === "true" ? true : literal.text === "false" ? false : undefined;
  return textOf(literal);
}

function presetValues(unit: Unit, name: string): ValueObject {
  const [declared, file] = [unit.presets.get(name), unit.bundle?.presets.get(name)];
  if (!declared && !file) throw new InputError(noSuch("preset", name, presetNames(unit)));
  const values = new Map<string, Value>();
  for (const { key, value } of linesOf(declared)) {
    const literal = literalValue(value);
    if (literal !== undefined) values.set(key.text, literal);
  }
  const head = file && frontMatterOf(file);
  if (head?.kind === "fault") throw faultAt(head.site, head.message);
  for (const { key, value } of entriesOf(yamlAt(head, "vars"))) values.set(key, launchValue(value, varOf(unit, key)));
  return values;
}

function withoutSecrets(unit: Unit, environment: Environment): Environment {
  const masked = new Map(environment);
  for (const [secret, declaration] of unit.secrets) {
    const source = textOf(declaration.value) ?? textAt(declaration, "value") ?? "";
    for (const [, name = ""] of source.matchAll(/\$\{?(\w+)/g)) {
      if (environment.get(name)) masked.set(name, secretPlaceholder(secret));
    }
  }
  return masked;
}
