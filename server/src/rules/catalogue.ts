import { nearest } from "../text/words";
import { RULES } from ".";
import { ENGINE_CHECKS } from "./engine";
import type { EngineCode } from "./engine/check";
import { codesOf } from "./engine/codes";
import { READER_CODES } from "./engine/coverage";
import type { Severity } from "./finding";
import type { Rule } from "./rule";

/** Diagnostics that come of Botwright's own files and comments. */
export const NOTICES = {
  "facade/below-required-grade": {
    severity: "error",
    summary: "The workflow's gate is weaker than the `gate` setting of `botwright.yaml` requires.",
  },
  "config/invalid": { severity: "error", summary: "`botwright.yaml` holds something that Botwright cannot use." },
  "test/invalid": {
    severity: "error",
    summary: "A bot's test file cannot be run, or names something that the bot lacks.",
  },
  "suppression/invalid": {
    severity: "warning",
    summary: "A `botwright:` comment is misspelt, names no known rule, or stands above nothing.",
  },
  "suppression/unused": { severity: "warning", summary: "A `botwright: ignore` comment silences no finding." },
} as const satisfies Record<string, { severity: Severity; summary: string }>;

/** What a workflow's dry run shows in an editor, until the next edit. */
export const DRY_RUN_CODES = {
  "dry-run/death": {
    severity: "error",
    summary: "A path of the workflow ends in an error that the bot does not declare.",
  },
  "dry-run/shell_syntax": { severity: "error", summary: "On some path, the shell cannot parse the rendered text." },
  "dry-run/unresolved_ref": { severity: "warning", summary: "On some path, a reference has no value." },
  "dry-run/fixture": { severity: "warning", summary: "A fixture does not fit its node's schema, or names no node." },
  "dry-run/inconclusive": {
    severity: "info",
    summary: "An expression or a reference fails on a made-up `json` value.",
  },
  "dry-run/unmapped_on_path": { severity: "info", summary: "An input is mapped by some edge, but not on this path." },
  "dry-run/env_read": { severity: "hint", summary: "The engine fills in a body's `${NAME}` from its own environment." },
  "dry-run/no_fixture": { severity: "hint", summary: "Fixtures were given, and this node has none." },
  "dry-run/unchecked": { severity: "hint", summary: "The dry run did not check this script, action or subbot." },
} as const satisfies Record<string, { severity: Severity; summary: string }>;

/** The codes that are neither a rule's nor the engine's. */
const otherCodes = new Map(Object.entries({ ...NOTICES, ...DRY_RUN_CODES }));

const rulesById = new Map(RULES.map((rule) => [rule.id, rule]));

export const ruleOf = (id: string): Rule | undefined => rulesById.get(id);

/** Where several checks share a code, each describes its own part. */
export const ALL_ENGINE_CODES: ReadonlyMap<string, EngineCode> = new Map(
  Object.entries(
    codesOf(
      [READER_CODES, ...ENGINE_CHECKS.map(({ codes }) => codes)]
        .flatMap((codes) => Object.entries(codes))
        .map(([code, described]) => ({ code, ...described })),
    ),
  ),
);

/** The usual severity and the one-line summary of any code that Botwright gives. */
export const describeCode = (code: string): { severity: Severity; summary: string } | undefined =>
  ruleOf(code) ?? ALL_ENGINE_CODES.get(code) ?? otherCodes.get(code);

/** An engine code has no family. */
export const familyOf = (code: string): string | undefined => (code.includes("/") ? code.split("/")[0] : undefined);

const namedCodes = [...rulesById.keys(), ...otherCodes.keys()];
const families = new Set(namedCodes.flatMap((id) => familyOf(id) ?? []));

/** What config, a suppression or `--rule` may name, apart from the numbered codes of the engine and of ShellCheck. */
export const SELECTOR_NAMES: readonly string[] = [...namedCodes, ...families, "shellcheck"];

/** A family may be written `facade` or `facade/*`. */
export const selectorOf = (written: string): string => written.replace(/\/\*$/, "");

export const NUMBERED_CODE = /^([CE]\d{3}|shellcheck\/SC\d+)$/;

export const isSelector = (selector: string): boolean =>
  NUMBERED_CODE.test(selector) || SELECTOR_NAMES.includes(selector);

export const selects = (selector: string, code: string): boolean => selector === code || selector === familyOf(code);

/** The known name that a wrong one most likely meant, as the end of a message. */
export function selectorAdvice(selector: string): string {
  const meant = nearestSelector(selector);
  return meant ? `Did you mean "${meant}"?` : 'Run "botwright explain" for the list.';
}

export const nearestSelector = (selector: string): string | undefined =>
  SELECTOR_NAMES.find((name) => name.endsWith(`/${selector}`)) ?? nearest(selector, SELECTOR_NAMES);
