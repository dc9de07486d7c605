import { sliceOf } from "../../../text/span";
import { itemAt, joined } from "../../summary/interpreter/collections";
import { choose, derived, mapped, narrowed, onlyWhen, truthOf, whenever } from "../../summary/values/choices";
import { ALWAYS, and, canBoth, certain, NEVER, not } from "../../summary/values/conditions";
import { concatenated, textPartsOf } from "../../summary/values/texts";
import {
  constant,
  EMPTY,
  isNullish,
  isSure,
  item,
  type Item,
  list,
  many,
  numberOf,
  optionsOf,
  stringOf,
  typeOf,
  UNDEFINED,
  unknown,
  type Value,
} from "../../summary/values/values";
import {
  type Arithmetic,
  descendantsOf,
  type Hole,
  isQuoted,
  isText,
  type Parameter,
  type Part,
  type Piece,
  piecesOf,
  type Substitution,
  type Word,
} from "../tree";
import { digitsOf, integerOf, type ShellState } from "./state";

/** What expansion needs from the shell that runs. */
export interface Expansions {
  substitute(substitution: Substitution): Value;
  /** Ends the shell, as a failed expansion does. */
  abort(parameter: Parameter): Value;
}

const SPECIAL =
  /^(?:[$!_0-]|RANDOM|SECONDS|LINENO|PPID|E?UID|PWD|OLDPWD|HOSTNAME|OSTYPE|BASH\w*|EPOCH\w+|OPT(?:ARG|IND)|REPLY|FUNCNAME)$/;

const ENGINE_FORM = /(\$\{[A-Za-z_]\w*(?::-[^}]*)?\})/;

const isInQuotes = ({ parent }: Piece) =>
  parent !== undefined && (isQuoted(parent) || parent.parent?.kind === "heredoc");

const takesAll = (piece: Piece | undefined, text: string): piece is Parameter =>
  piece?.kind === "parameter" &&
  !piece.prefix &&
  !piece.operator &&
  (piece.name === "@" || sliceOf(text, piece).endsWith("[@]}"));

/** Splitting and globbing leave it as it is. */
const staysWhole = (value: Value): boolean =>
  optionsOf(value).every(({ value: single }) =>
    textPartsOf(single).every((part) =>
      part.kind === "encoded" ? part.format === "display" : /^[^\s*?[]*$/.test(stringOf(part) ?? " "),
    ),
  );

export class Words {
  /** What each expansion gave when it was last evaluated. */
  readonly expanded = new Map<Piece, Value>();

  constructor(
    private readonly state: ShellState,
    private readonly run: Expansions,
  ) {}

  /** One string, as in an assignment or a heredoc. */
  text(holder: { readonly parts: readonly Part[] }): Value {
    return concatenated(piecesOf(holder).map((piece) => this.piece(piece)));
  }

  /** The arguments that a word gives. One that may be split is `many`, and keeps its text. */
  fields(word: Word): Item[] {
    const { state } = this;
    const at = state.locate(word);
    const pieces = piecesOf(word);
    const [only] = pieces;
    if (pieces.length === 1 && takesAll(only, state.shell.text.text)) {
      const all = only.name === "@" ? list(state.arguments()) : state.read(only.name, at, false);
      const items = optionsOf(all).flatMap(({ when, value }) =>
        onlyWhen(
          when,
          value.kind === "list" ? value.items : isNullish(value) ? [] : [many(unknown("string", [value]))],
        ),
      );
      return items.map((one) => ({
        ...one,
        many: one.many || (!isInQuotes(only) && !staysWhole(one.value)),
        at: one.at ?? at,
      }));
    }
    const bare = pieces.map((piece) => (piece.kind === "literal" && !isInQuotes(piece) ? piece.value : "_")).join("");
    let splits = false;
    const values = pieces.map((piece) => {
      const value = this.piece(piece);
      const isWord = piece.kind === "hole" && piece.template?.kind === "reference" && !piece.template.raw;
      if (isText(piece) || isInQuotes(piece) || isWord || staysWhole(value)) return value;
      splits = true;
      return value.kind === "unknown" || (value.kind === "constant" && pieces.length === 1)
        ? value
        : unknown("string", [value]);
    });
    const value = concatenated(values);
    if (/[*?]|\[.+\]/.test(bare) || (state.isBash && /\{.*(?:,|\.\.).*\}/.test(bare)))
      return [many(unknown("string", [value, { kind: "file", at }]), at)];
    if (bare.startsWith("~")) return [item(unknown("string", [value]), at)];
    const known = stringOf(value);
    if (splits && known !== undefined)
      return /[*?[]/.test(known)
        ? [many(unknown("string"), at)]
        : (known.match(/\S+/g) ?? []).map((part) => item(constant(part), at));
    if (splits) return [many(value, at)];
    const mayVanish = word.parts.every(({ kind }) => kind === "parameter" || kind === "substitution");
    return mayVanish ? onlyWhen(truthOf(value), [item(value, at)]) : [item(value, at)];
  }

  /** An integer. Only a constant that is added to a variable is worked out. */
  arithmetic(node: Arithmetic): Value {
    const { state } = this;
    const at = state.locate(node);
    const source = sliceOf(state.shell.text.text, node).replace(/^\$?\(\(|\)\)$/g, "");
    const [, name, added = "0"] = /^\s*\$?([A-Za-z_]\w*)\s*(?:\+\s*(\d{1,9})\s*)?$/.exec(source) ?? [];
    const valueOf = (variable: string) =>
      mapped(state.read(variable, at, false), (single) => (isNullish(single) ? constant(0) : integerOf(single)));
    if (name)
      return mapped(valueOf(name), (single) =>
        single.kind === "constant"
          ? constant((numberOf(single) ?? 0) + Number(added))
          : added === "0"
            ? single
            : {
                ...unknown("integer", [single]),
                ...(single.kind === "unknown" && single.counts ? { truth: ALWAYS, counts: true } : {}),
              },
      );
    const names = descendantsOf(node).flatMap((part) =>
      part.kind === "literal" && part.parent === node ? (part.value.match(/[A-Za-z_]\w*/g) ?? []) : [],
    );
    const result = unknown("integer", [this.text(node), ...names.map(valueOf)]);
    if (/\+\+|--|(?<![=!<>])=(?!=)/.test(source))
      for (const changed of names) state.assign(changed, digitsOf(unknown("integer", [result])), at);
    return result;
  }

  private piece(piece: Piece): Value {
    if (isText(piece)) {
      const { parent } = piece;
      const isAnsi =
        parent?.kind === "single-quoted" && parent.dollar && sliceOf(this.state.shell.text.text, parent).includes("\\");
      if (isAnsi || !this.state.machine.process.expandsForms || !piece.value.includes("${"))
        return isAnsi ? unknown("string") : constant(piece.value);
      // The engine replaces these even where the shell would not.
      return concatenated(
        piece.value.split(ENGINE_FORM).map((part, index) => (index % 2 ? unknown("string") : constant(part))),
      );
    }
    const value = this.expansion(piece);
    this.expanded.set(piece, value);
    return value;
  }

  private expansion(piece: Parameter | Substitution | Arithmetic | Hole): Value {
    if (piece.kind === "substitution") return this.run.substitute(piece);
    if (piece.kind === "arithmetic") return digitsOf(this.arithmetic(piece));
    return piece.kind === "parameter" ? this.parameter(piece) : this.hole(piece);
  }

  private hole(hole: Hole): Value {
    const { machine } = this.state;
    const [{ template }, at] = [hole, this.state.locate(hole)];
    const given =
      machine.process.gapValues?.get(hole.start) ?? (template ? machine.reference(template, at) : unknown());
    const isWord = template?.kind === "reference" && !template.raw && !machine.process.command;
    if (!isWord) machine.use("code", given, at);
    const text = given.kind === "constant" && typeof given.value === "boolean" ? constant(String(given.value)) : given;
    return isWord && !isInQuotes(hole) && typeOf(text) === "string" ? text : unknown("string", [given]);
  }

  private parameter(parameter: Parameter): Value {
    const { state } = this;
    const { paths, machine } = state;
    const { name, operator = "", prefix, indexed } = parameter;
    const at = state.locate(parameter);
    const hasFallback = /^:?[-=+?]$/.test(operator);
    const nounset = hasFallback || indexed ? NEVER : state.option("nounset");
    // The engine replaces this form, whatever the shell has set.
    const isEngines = machine.process.expandsForms && operator === ":-" && !indexed && /^[A-Za-z_]/.test(name);
    const held = isEngines
      ? mapped(machine.readEnvironment(name, at, false), (set) =>
          isNullish(set) || set.kind === "unknown" ? set : UNDEFINED,
        )
      : this.variable(parameter, nounset === ALWAYS);
    const isSet = whenever(held, (single) => certain(!isNullish(single)));
    const text = mapped(held, (single) => (isNullish(single) ? EMPTY : single));
    if (!hasFallback) {
      paths.fork(and(nounset, not(isSet)), () => this.run.abort(parameter));
      if (!operator && !prefix) return text;
      const result = unknown("string", [text, this.text(parameter)]);
      return prefix === "#" && !indexed
        ? digitsOf({ ...unknown("integer", [text]), truth: truthOf(text), counts: true })
        : result;
    }
    const isUsable = operator.startsWith(":") && !isEngines ? truthOf(text) : isSet;
    const other = () => (indexed ? unknown("string") : this.text(parameter));
    if (operator.endsWith("+")) return paths.fork(isUsable, other, () => EMPTY);
    return paths.fork(
      isUsable,
      () => text,
      () => {
        if (operator.endsWith("?")) return this.run.abort(parameter);
        const fallback = other();
        if (operator.endsWith("=")) state.assign(name, fallback, at);
        return fallback;
      },
    );
  }

  /** A string, or `UNDEFINED`. */
  private variable(parameter: Parameter, isRequired: boolean): Value {
    const { state } = this;
    const { name, indexed } = parameter;
    const at = state.locate(parameter);
    if (name === "?") {
      const fails = truthOf(state.lastStatus.value);
      const isDead =
        fails !== NEVER && !canBoth(state.paths.when, fails) && state.option("errexit") === ALWAYS && state.wasChecked;
      state.machine.statusReads.push({ at, isDead });
      return digitsOf(narrowed(state.lastStatus.value, state.paths.when));
    }
    if (SPECIAL.test(name)) return unknown("string", [{ kind: "system", at }]);
    const args = state.arguments();
    if (name === "#") return args.every(isSure) ? constant(String(args.length)) : unknown("string", [list(args)]);
    if (name === "@" || name === "*") return joined(args, constant(" "));
    const index = /^\d/.test(name)
      ? Number(name) - 1
      : indexed
        ? Number(/\[(\d+)\]/.exec(sliceOf(state.shell.text.text, parameter))?.[1])
        : 0;
    return mapped(/^\d/.test(name) ? list(args) : state.read(name, at, isRequired), (held) => {
      if (held.kind !== "list")
        return index === 0 || isNullish(held) ? held : derived(held, `[${index}]`, () => unknown("string", [held]));
      const found = itemAt(held, index);
      return found === "beyond" ? UNDEFINED : (found ?? choose(truthOf(held), unknown("string", [held]), UNDEFINED));
    });
  }
}
