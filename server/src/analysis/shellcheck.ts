import { contextAt } from "../embedded/shell/context";
import { shellOf } from "../embedded/shell/shell";
import { type Body, isShell, setupBodies, toolBodies } from "../model/bodies";
import type { Unit } from "../model/unit";
import type { Severity } from "../rules/finding";
import { bracedFormsOf } from "../syntax/strings/braced-forms";
import { templateOf } from "../syntax/strings/template";
import { LineIndex } from "../text/line-index";
import { type MappedText, MappedTextBuilder } from "../text/mapped-text";
import { contains, overlaps, type Span } from "../text/span";
import { type Diagnostic, diagnosticOf } from "./diagnostic";
import { isSilenced } from "./silence";
import type { Snapshot } from "./snapshot";

// ShellCheck knows only constants and variables, and a hole is neither. So it reads each body twice, with the holes as
// constants and as variables, and only what it says both times is kept.

export interface ShellCheckScript {
  readonly shell: "bash" | "dash";
  readonly text: string;
}

/** An entry of ShellCheck's `json1` format. Lines and columns start at 1, and columns count code points. */
export interface ShellCheckComment {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly level: "error" | "warning" | "info" | "style";
  readonly code: number;
  readonly message: string;
}

/** Gives the comments on each script. */
export type ShellCheck = (scripts: readonly ShellCheckScript[]) => Promise<readonly (readonly ShellCheckComment[])[]>;

const SEVERITIES: Record<ShellCheckComment["level"], Severity> = {
  error: "error",
  warning: "warning",
  info: "info",
  style: "hint",
};

/** A file that the body sources is not ours to read. */
const ABOUT_SOURCED_FILES = [1090, 1091];
/** Unused, unassigned, unreachable: a raw reference may hold the code that says otherwise. */
const ABOUT_THE_WHOLE_SCRIPT = [2034, 2119, 2120, 2153, 2154, 2317, 2329];
const isAboutSyntax = (code: number) => code < 2000;
const isAboutBashisms = (code: number) => code >= 3000;

interface Hole extends Span {
  /** It may hold code. */
  readonly raw: boolean;
  /** Set where the text is the same in every run. */
  readonly fixed?: string;
}

function holesOf(body: Body): Hole[] {
  if (body.field === "post_create") {
    const forms = [...body.text.text.matchAll(/\$\{local(?:Env:[^}]*|WorkspaceFolder(?:Basename)?)\}/g)];
    return forms.map(({ 0: source, index }) => ({ start: index, end: index + source.length, raw: false }));
  }
  const forms = body.expandsEnvironment
    ? bracedFormsOf(body.text).filter(({ fallback }) => fallback !== undefined)
    : [];
  const holes: Hole[] = [
    ...forms.map(({ start, end }) => ({ start, end, raw: false })),
    ...templateOf(body.text).map((part) => ({
      start: part.start,
      end: part.end,
      raw: part.kind === "reference" ? part.raw : part.kind !== "literal-braces",
      fixed: part.kind === "literal-braces" ? "{{" : undefined,
    })),
  ];
  const merged: Hole[] = [];
  for (const hole of holes.sort((a, b) => a.start - b.start)) {
    const outer = (merged.at(-1)?.end ?? 0) > hole.start ? merged.pop() : undefined;
    merged.push(outer ? { start: outer.start, end: Math.max(outer.end, hole.end), raw: outer.raw || hole.raw } : hole);
  }
  return merged;
}

function asVariable(body: Body, hole: Hole): string {
  const context = contextAt(shellOf(body.text), hole);
  if (context && !context.expands) return "value";
  return context?.quotes || context?.heredoc ? "${VALUE}" : '"${VALUE}"';
}

function filled(body: Body, holes: readonly Hole[], standIn: (hole: Hole) => string): MappedText {
  const builder = new MappedTextBuilder(body.text);
  let done = 0;
  for (const hole of holes) {
    builder.copy(done, hole.start).replace(hole.start, hole.end, hole.fixed ?? standIn(hole));
    done = hole.end;
  }
  return builder.copy(done, body.text.text.length).build();
}

function placed(text: MappedText, comments: readonly ShellCheckComment[]) {
  const lines = new LineIndex(text.text);
  const offsetOf = (line: number, column: number) =>
    lines.lineStart(line - 1) + [...lines.lineText(line - 1)].slice(0, column - 1).join("").length;
  return comments.map((comment) => {
    const start = offsetOf(comment.line, comment.column);
    const end = Math.max(offsetOf(comment.endLine, comment.endColumn), Math.min(start + 1, text.text.length));
    const at = text.site({ start, end });
    return { ...comment, at, key: `${comment.code} ${at.start}` };
  });
}

/** ShellCheck's findings in the shell bodies of a unit, less those that our own rules report or the user has silenced. */
export async function shellCheckFindings(
  snapshot: Snapshot,
  unit: Unit,
  shellCheck: ShellCheck,
): Promise<Diagnostic[]> {
  const bodies = [...toolBodies(unit).filter(({ namesTool }) => !namesTool), ...setupBodies(unit)]
    .filter(isShell)
    .map((body) => {
      const holes = holesOf(body);
      const readings = [
        filled(body, holes, () => "value"),
        ...(holes.length > 0 ? [filled(body, holes, (hole) => asVariable(body, hole))] : []),
      ];
      return { body, holes, readings };
    });
  const scripts = bodies.flatMap(({ body, readings }) =>
    readings.map(({ text }): ShellCheckScript => ({ shell: body.language === "sh" ? "dash" : "bash", text })),
  );
  const answers = (scripts.length > 0 ? await shellCheck(scripts) : []).values();

  const found = new Map<string, Diagnostic>();
  for (const { body, holes, readings } of bodies) {
    const [first = [], ...others] = readings.map((text) => placed(text, answers.next().value ?? []));
    const agreed = first.filter(({ key }) => others.every((list) => list.some((other) => other.key === key)));
    const whole = unit.locate(body.text.origin);
    const ours = snapshot
      .diagnostics(whole.path)
      .filter(({ code, location }) => code.includes("/") && overlaps(location, whole));
    const hasOurs = (id: string) => ours.some(({ code }) => code === id);
    for (const { code, level, message, at } of hasOurs("syntax/shell") ? [] : agreed) {
      const diagnostic = diagnosticOf(
        `shellcheck/SC${code}`,
        SEVERITIES[level],
        { at, message, about: body.node },
        unit,
      );
      const { path, start } = diagnostic.location;
      const isNoise =
        ABOUT_SOURCED_FILES.includes(code) ||
        holes.some((hole) => contains(body.text.site(hole), at)) ||
        (holes.some(({ raw }) => raw) && (isAboutSyntax(code) || ABOUT_THE_WHOLE_SCRIPT.includes(code))) ||
        (isAboutBashisms(code) && hasOurs("portability/bashism-in-sh"));
      if (isNoise || isSilenced(unit, diagnostic)) continue;
      for (const shown of snapshot.configured(path, [diagnostic])) found.set(`${code} ${start} ${path}`, shown);
    }
  }
  return [...found.values()];
}
