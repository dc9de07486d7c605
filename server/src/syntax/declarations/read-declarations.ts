import { replace } from "../../text/edits";
import { suggestion } from "../../text/remedy";
import { endOf, type Site, spanning } from "../../text/site";
import { nearest } from "../../text/words";
import type { Declaration, Import, KeyedBlock, NodeKind, SettingDeclaration, WorkflowDeclaration, Word } from "../ast";
import { checkEmptyBody } from "../faults/empty-bodies";
import { marginOf } from "../faults/indentation";
import { isPropertyName, LANGUAGE } from "../language";
import { MAY_BE_NEWER } from "../newer";
import { bodyOf, type ParseNode } from "../tree/parse-node";
import { readWith } from "./read-edges";
import { finishHeader, readHeaderEnd } from "./read-lines";
import { expectName, expectValue, readSeparated, readWord } from "./read-values";
import { Parts, type Reading } from "./reading";
import { shown, strayText } from "../faults/stray-text";
import { decodeString } from "../strings/decoder";

/** What one line at the top level, with the lines below it, turned out to be. */
export interface TopLevel {
  readonly declaration?: Declaration;
  readonly import?: Import;
  /** A `dsl:` line. */
  readonly profile?: Site;
}

export function readTopLevel(reading: Reading, node: ParseNode): TopLevel {
  const margin = marginOf(reading.site(node));
  if (/^ +$/.test(reading.source(margin))) reading.fail("E003", "This line is indented, but no block is open.", margin);
  if (node.type === "profile") return { profile: readProfile(reading, node) };
  if (node.type === "import") return { import: readImport(reading, node) };
  if (node.type === "bad_line" || node.type === "ERROR") return failStray(reading, node);
  const declaration = readDeclaration(reading, node);
  if (!declaration) reading.unread = true;
  return { declaration };
}

/** `word:`, `word NAME:` or `word "text"`, unless it is a property that has lost its indentation. */
function looksLikeDeclaration(source: string): boolean {
  const [, keyword, name] = /^([a-z][a-z0-9_]*)(?: *:|( +\w+(?:\([\w, ]*\))? *:| +"))/.exec(source) ?? [];
  return keyword !== undefined && (name !== undefined || !isPropertyName(keyword));
}

function failStray(reading: Reading, node: ParseNode): TopLevel {
  reading.unread = reading.spills = true;
  const fault = strayText(reading.site(node.children[0] ?? node), "a declaration such as `tool NAME:`", "E001");
  const meant = nearest(reading.source(fault.at), [...LANGUAGE.topLevel, "import", "dsl"]);
  if (!meant) {
    const mayBeNewer = looksLikeDeclaration(reading.source(reading.site(node)));
    reading.report(mayBeNewer ? { ...fault, message: fault.message + MAY_BE_NEWER } : fault);
  } else {
    const fix = suggestion(`Write \`${meant}\``, `The line is read as \`${meant}\`.`, [replace(fault.at, meant)]);
    reading.report({ ...fault, message: `${fault.message} Did you mean \`${meant}\`?`, remedies: [fix] });
  }
  return {};
}

/** For a line that takes no body. */
function finishLine(reading: Reading, parts: Parts, node: ParseNode, what?: string): void {
  parts.finish(what);
  const [below] = bodyOf(node)?.children ?? [];
  if (!below) return;
  reading.unread = true;
  if (reading.errors === 0)
    reading.fail("E003", "This line is indented, but no block is open.", marginOf(reading.site(below)));
}

function readProfile(reading: Reading, node: ParseNode): Site {
  const parts = new Parts(reading, node);
  parts.take();
  const value = parts.expect("`:` after `dsl`", ":") && expectValue(reading, parts, "`1` or `2` after `dsl:`");
  const written = value ? reading.source(value.site) : "";
  if (value && Number(/[\d.]+/.exec(written)?.[0]) > 2) {
    reading.fail("E040", `Only \`dsl: 1\` and \`dsl: 2\` are known, not ${shown(written)}.${MAY_BE_NEWER}`, value.site);
  } else if (value && !/^0*[12]$/.test(written)) {
    const fix = suggestion("Write `dsl: 2`", "Escapes are decoded, and prompts keep their blank lines.", [
      replace(value.site, "2"),
    ]);
    reading.fail("E040", `The engine reads \`dsl: 1\` and \`dsl: 2\`, not ${shown(written)}.`, value.site, fix);
  }
  const { site } = parts;
  finishLine(reading, parts, node);
  return site;
}

function readImport(reading: Reading, node: ParseNode): Import | undefined {
  const parts = new Parts(reading, node);
  parts.take();
  const path = expectValue(reading, parts, "a quoted path after `import`");
  if (path && path.kind !== "string") {
    reading.fail("E045", 'An import\'s path needs quotes, as in `import "lib/a.bot"`.', {
      start: path.site.start,
      end: parts.next?.end ?? path.site.end,
    });
  }
  const isWhole = reading.errors === 0;
  const { site } = parts;
  finishLine(reading, parts, node);
  if (path?.kind === "string" && isWhole) return { path, site };
  reading.unread = true;
  return undefined;
}

function readDeclaration(reading: Reading, node: ParseNode): Declaration | undefined {
  const parts = new Parts(reading, node);
  const keyword = readWord(reading, parts.take() ?? node);
  const block = { kind: keyword.text, level: 1 };
  if (node.type === "keyed_block") {
    const { properties, site } = readHeaderEnd(reading, parts, node, block);
    return { kind: keyword.text as KeyedBlock["kind"], keyword, properties, broken: reading.errors > 0, site };
  }
  const name = expectName(reading, parts, `a name after ${shown(keyword.text)}`);
  if (!name) return undefined;
  if (node.type === "use") return readUse(reading, parts, node, keyword, name);
  if (node.type === "prompt") return readPrompt(reading, parts, node, keyword, name);
  if (node.type === "workflow") return readWorkflowHeader(reading, parts, keyword, name);

  const parameters = readParameters(reading, parts.take("parameters"));
  const { properties, nodes, edges, site } = readHeaderEnd(reading, parts, node, block);
  const header = { keyword, name, broken: reading.errors > 0, site };
  if (node.type === "group") return { kind: "group", ...header, parameters, nodes, edges };
  return { kind: keyword.text as NodeKind | SettingDeclaration["kind"], ...header, properties };
}

function readParameters(reading: Reading, node: ParseNode | undefined): Word[] {
  if (!node) return [];
  const parts = new Parts(reading, node);
  parts.take();
  return readSeparated(reading, parts, ")", () => expectName(reading, parts, "a parameter's name"));
}

/** The members are read one by one, each under its own anchor. What is owed holds only if there are none. */
function readWorkflowHeader(reading: Reading, parts: Parts, keyword: Word, name: Word): WorkflowDeclaration {
  const site = finishHeader(reading, parts);
  if (reading.errors === 0) checkEmptyBody(reading, site, "workflow");
  return { kind: "workflow", keyword, name, properties: [], edges: [], broken: reading.errors > 0, site };
}

function readUse(reading: Reading, parts: Parts, node: ParseNode, keyword: Word, group: Word): Declaration | undefined {
  const name = parts.expect("`as` and a name for this copy", "as") && expectName(reading, parts, "a name after `as`");
  if (!name) return undefined;
  const clause = parts.take("with_clause");
  const bindings = clause && readWith(reading, clause);
  // At the top level there is no block that a misplaced `}` could end.
  reading.owed = undefined;
  const { site } = parts;
  finishLine(reading, parts, node, clause ? undefined : "`with { … }` or the end of the line");
  return { kind: "use", keyword, name, group, with: bindings, broken: reading.errors > 0, site };
}

function readPrompt(reading: Reading, parts: Parts, node: ParseNode, keyword: Word, name: Word): Declaration {
  const lines = node.children.find(({ type }) => type === "prompt_text");
  const line = new Parts(reading, { ...node, children: node.children.filter((child) => child !== lines) });
  while (line.last !== parts.last) line.take();
  const header = finishHeader(reading, line);
  const text = decodeString("prompt", lines ? reading.site(lines) : endOf(header), reading.profile);
  const [below] = bodyOf(node)?.children ?? [];
  if (below) {
    const margin = marginOf(reading.site(below));
    const cause =
      margin.end - margin.start < text.indent
        ? "is indented less than the first line of the prompt"
        : "comes after a comment that ends the prompt, being indented less than its text";
    reading.fail("E003", `This line ${cause}.`, margin);
  } else if (!lines && reading.errors === 0) checkEmptyBody(reading, header, "prompt");
  return { kind: "prompt", keyword, name, text, broken: reading.errors > 0, site: spanning(header, text.site) };
}
