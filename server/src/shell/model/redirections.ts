import type { HereDoc, Redirect, Redirection } from "unbash";
import { query } from "../../incremental/query";
import { isUnterminated, parseShell } from "../parse";
import type { ShellRedirection } from "../types";
import { listOf } from "./fields";
import type { Machine } from "./machine";
import type { Stream } from "./state";
import { substituteProcess } from "./subshells";
import { isKnown, SOLID, type Truth, UNKNOWN } from "./values";
import { assign } from "./variables";
import { expandHeredoc, expandToFields, expandToText } from "./words";

/** A redirection whose words have been expanded. */
export interface Redirecting {
  readonly node: Redirection;
  readonly shown: ShellRedirection;
  /** The name of the file, or undefined when bash finds several words, or none. */
  readonly target: string | undefined;
  /** All that there is to read, where that is not in a file. */
  readonly content?: string;
  readonly expands: Truth;
}

const isMalformed = query(({ body }: HereDoc): boolean =>
  (body.parts ?? []).some(
    (part) =>
      part.type === "CommandExpansion" &&
      (isUnterminated(part) || (part.text.startsWith("$(") && parseShell(part.text, "bash").fault !== undefined)),
  ),
);

/** A faulty expansion in a heredoc does not end dash: it only fails the redirection. */
function heredocOf(m: Machine, node: HereDoc): { content: string; expands: Truth } {
  // bash parses the body only now, and a syntax error in it fails the redirection too.
  if (m.bash && isMalformed(node)) {
    m.complain("syntax error in a heredoc");
    return { content: UNKNOWN, expands: false };
  }
  return m.scope(() => {
    const content = expandHeredoc(m, node);
    if (m.bash || !m.hasJumped) return { content, expands: true };
    const expands = m.alive ? undefined : false;
    m.land("exit");
    return { content, expands };
  });
}

export function expandRedirection(m: Machine, node: Redirection): Redirecting {
  const { source } = m.context;
  const operator = (node.descriptor ? source.written(node.descriptor) : "") + node.operator;
  const span = source.place(node);
  if (node.type === "HereDoc") {
    const { content, expands } = heredocOf(m, node);
    const heredoc = m.labels.show(content, source.written(node.body));
    return {
      node,
      content,
      expands,
      target: "",
      shown: { operator, span, target: node.delimiter?.value ?? "", heredoc },
    };
  }
  const word = node.target;
  const expanded = (target: string | undefined, content?: string): Redirecting => {
    const shown = { operator, span, target: m.labels.show(target ?? UNKNOWN, word ? source.written(word) : "") };
    return { node, target, content, shown, expands: true };
  };
  if (!word) return expanded(undefined);
  if (node.type === "HereString") {
    const text = expandToText(m, word, { assigned: true });
    return expanded(text, `${text}\n`);
  }
  const only = word.parts?.length === 1 ? word.parts[0] : undefined;
  if (only?.type === "ProcessSubstitution" && only.operator === "<") return expanded(SOLID, substituteProcess(m, only));
  if (!m.bash) return expanded(expandToText(m, word));
  const fields = expandToFields(m, word);
  if (!listOf(fields).open) return expanded(fields.length === 1 ? fields[0]?.text : undefined);
  return expanded(fields.length === 1 && !fields[0]?.glob ? fields[0]?.text : UNKNOWN);
}

interface Outcomes {
  /** Called first, unless a redirection surely fails. */
  readonly reached?: () => void;
  /** Runs instead of the body when one fails. */
  readonly refused?: () => void;
  /** The redirections stay in place afterwards. */
  readonly keep?: boolean;
}

/** Runs `body` with the redirections in place. Nobody knows whether a file will open. */
export function redirected(
  m: Machine,
  redirections: readonly Redirecting[],
  body: () => void,
  { reached, refused, keep }: Outcomes,
): void {
  if (redirections.length === 0) {
    reached?.();
    return body();
  }
  const before = new Map<number, Stream | undefined>();
  const buffers: number[] = [];
  const connect = (descriptor: number, stream: Stream) => {
    if (!before.has(descriptor)) before.set(descriptor, m.state.descriptors.get(descriptor));
    m.state.descriptors.set(descriptor, stream);
  };
  const run = () => {
    let opens: Truth = true;
    for (const redirection of redirections) {
      const stream = streamOf(m, redirection);
      if (stream === undefined || redirection.expands === false) {
        opens = false;
        break;
      }
      if (redirection.content !== undefined && typeof stream === "number") buffers.push(stream);
      if (!redirection.expands || mayNotOpen(redirection, stream)) {
        opens = undefined;
        m.write(2, UNKNOWN);
      }
      for (const descriptor of descriptorsOf(m, redirection)) connect(descriptor, stream);
    }
    if (opens !== false) reached?.();
    m.when(opens, body, () => {
      m.state.status = m.bash ? 1 : 2;
      refused?.();
    });
  };
  m.scope(run, (state) => {
    if (keep) return;
    for (const [descriptor, stream] of before) state.descriptors.set(descriptor, stream);
    for (const buffer of buffers) state.buffers.set(buffer, undefined);
  });
}

const duplicates = (node: Redirection): node is Redirect => node.operator === ">&" || node.operator === "<&";
const isDescriptor = (target = ""): boolean => /^(?:\d+-?|-)$/.test(target);

const mayNotOpen = ({ node, target }: Redirecting, stream: Stream): boolean =>
  stream === "any" ||
  (stream === "file" && !(duplicates(node) && isDescriptor(target)) && !/^\/dev\/(?:std|fd\/)/.test(target ?? ""));

function descriptorsOf(m: Machine, { node, target = "" }: Redirecting): number[] {
  const { descriptor, operator } = node;
  if (descriptor?.type === "FileDescriptor") return [descriptor.value];
  if (descriptor) {
    if (target !== "-") assign(m, { name: descriptor.name }, SOLID);
    return [];
  }
  if (operator.startsWith("&") || (operator === ">&" && isKnown(target) && !isDescriptor(target))) return [1, 2];
  return [operator.startsWith("<") ? 0 : 1];
}

/** Undefined when the redirection surely fails. */
function streamOf(m: Machine, { node, target, content }: Redirecting): Stream | undefined {
  const refuse = (message: string) => void m.complain(message);
  if (content !== undefined) return m.openBuffer(content);
  if (target === undefined) return refuse("ambiguous redirect");
  if (!isKnown(target)) return duplicates(node) ? "any" : "file";
  if (duplicates(node)) {
    if (target === "-") return "closed";
    if (m.bash ? isDescriptor(target) : /^\d$/.test(target)) {
      const stream = m.stream(parseInt(target));
      return stream === "closed" ? refuse(`${target}: bad file descriptor`) : stream;
    }
    if (!m.bash) return void m.fail("Syntax error: Bad fd number");
  }
  if (target === "") return refuse("a redirection has an empty file name");
  if (target === "/dev/null") return "null";
  const standard = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].indexOf(target);
  const descriptor = standard >= 0 ? standard : Number(/^\/dev\/fd\/(\d+)$/.exec(target)?.[1]);
  return Number.isNaN(descriptor) ? "file" : m.stream(descriptor);
}
