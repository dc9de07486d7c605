import fc from "fast-check";
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { describe, expect, test } from "vitest";
import { vectors } from "../../testing/vectors";
import { MappedText } from "../../text/mapped-text";
import { sliceOf, type Span } from "../../text/span";
import { shellFormsOf, shellReferencesOf } from "./context";
import { innerProgramsOf } from "./inner-programs";
import { invocationOf } from "./invocation";
import { shellOf } from "./shell";
import { childrenOf, type ShellNode } from "./tree";

const read = (text: string) => shellOf(MappedText.detached(text));

/** The statements, with each simple command as its source. */
function sketch(text: string): string {
  const show = (node: ShellNode): string => {
    const marks = ("negated" in node ? "!" : "") + ("background" in node ? "&" : "");
    if (node.kind === "unknown") return `?<${sliceOf(text, node)}>`;
    if (["command", "word", "redirection"].includes(node.kind)) return marks + sliceOf(text, node);
    return `${marks}${node.kind === "list" ? "" : node.kind}[${childrenOf(node).map(show).join(", ")}]`;
  };
  return show(read(text).root).slice(1, -1);
}

describe("statements", () => {
  test.each([
    ["a | b && ! c | d >f || e &", "&and-or[pipeline[a, b], !pipeline[c, d >f], e]"],
    ["a &&\n  # why\n  b\n\nc", "and-or[a, b], c"],
    ["if a; then b; elif c\nthen d; else e; fi >f", "if[[a], [b], [c], [d], [e], >f]"],
    ["a | while read x; do b; done <f && c", "and-or[pipeline[a, while[[read x], [b], <f]], c]"],
    ["for x do a; done; for y in; do b; done", "for[x, [a]], for[y, [b]]"],
    ["for ((i=0;i<3;i++)); do a; done", "for[((i=0;i<3;i++)), [a]]"],
    ["case $x in\n(a|b) c ;;\n*) ;; esac", "case[$x, case-arm[a, b, [c]], case-arm[*, []]]"],
    ["case x in a) b\nesac", "case[x, case-arm[a, [b]]]"],
    ["f() { a; }; function g\n{ (b) }", "function[group[[a]]], function[group[[subshell[[b]]]]]"],
    ["! { a; }; ( (b) )", "!group[[a]], subshell[[subshell[[b]]]]"],
    ["if a; then if b; then c; fi fi", "if[[a], [if[[b], [c]]]]"],
    ["[[ a < b && $x =~ ^(a|b c)$ ]] && ((x++))", "and-or[[[ a < b && $x =~ ^(a|b c)$ ]], ((x++))]"],
    ["cat <<A <<B; a\n1\nA\n2\nB\nb", "cat <<A <<B, a, b"],
    ["if ((1)) then a; fi", "if[[((1))], [a]]"],
    ["a; for x y; do b; done", "a, ?<for x y; do b; done>"],
    ["echo done fi; {{!vars.cmd}} x", "echo done fi, {{!vars.cmd}} x"],
    ["a; if b; then c", "a, ?<if b; then c>"],
    ["a; b |", "a, ?<b |>"],
  ])("%j", (text, expected) => expect(sketch(text)).toBe(expected));
});

test("words, quotes and commands have the spans that unbash gives them", () => {
  const kinds = new Map([
    ["SingleQuoted", "single-quoted"],
    ["AnsiCQuoted", "single-quoted"],
    ["DoubleQuoted", "double-quoted"],
    ["LocaleString", "double-quoted"],
    ["CommandExpansion", "substitution"],
    ["Assignment", "assignment"],
    ["Command", "command"],
    ["Pipeline", "pipeline"],
    ["AndOr", "and-or"],
    ["Word", "word"],
  ]);
  const differing = vectors<{ script: string; bash: { probes: unknown } }>("shell").flatMap(({ script, bash }) => {
    const shell = read(script);
    if (bash.probes === null) return [];
    const ours = new Set(shell.nodes.map(({ kind, start, end }) => `${kind} ${start} ${end}`));
    const missing = shell.unknown.filter(({ start }) => script[start - 1] !== "`").map(() => `${script}: unknown`);
    const visit = (node: SyntaxNode, parent?: SyntaxNode) => {
      if (shell.unknown.some(({ start, end }) => start <= node.pos && node.pos < end) || "source" in node) return;
      const kind = kinds.get(node.type);
      const shared = node.type === "Word" ? parent?.type === "Command" : !/^(!|time) /.test(script.slice(node.pos));
      if (kind && shared && !ours.has(`${kind} ${node.pos} ${node.end}`))
        missing.push(`${script}: ${kind} ${node.pos}`);
      forEachChild(node, (child) => void visit(child, node));
    };
    visit(parse(script));
    return missing;
  });
  expect(differing).toEqual([]);
});

describe("the context of a reference", () => {
  function contexts(text: string): string[] {
    return shellReferencesOf(MappedText.detached(text)).map((found) =>
      [
        found.inComment && "comment",
        found.quotes?.kind,
        found.hugged && "hugged",
        found.heredoc && (found.heredoc.quoted ? "quoted-heredoc" : "heredoc"),
        found.afterBackslash && "backslash",
        found.assignment && `${found.assignment.name}=`,
        found.command?.name,
      ]
        .filter(Boolean)
        .join(" "),
    );
  }

  test.each([
    ["a '@' \"x@\" 'y'@", ["single-quoted hugged a", "double-quoted a", "a"]],
    ['a "$(b @ "@")"', ["b", "double-quoted hugged b"]],
    ["# don't @\na @ # @", ["comment", "a", "comment"]],
    ["a x#'@'", ["single-quoted hugged a"]],
    ["X=@ a; export Y=@", ["X= a", "Y= export"]],
    ["a @ <<E | b\n'@' $(c '@')\n E\n@\nE\nd @", ["a", "heredoc a", "single-quoted hugged c", "heredoc a", "d"]],
    ["a <<-'E'\n\tit's $(@)\n\tE\nb @", ["quoted-heredoc a", "b"]],
    ["a \"${x:-'@'}\" \\@", ["double-quoted a", "backslash a"]],
    ["a $'\\\\' @ `b '@'`", ["a", "single-quoted hugged b"]],
    ["x=$(case y in z) a @;; esac) b '@'", ["a", "single-quoted hugged b"]],
    ["a @\nb '@", ["a"]],
    ['a @\nb "x\nc @ "y" \'@\'', ["a"]],
  ])("%j", (text, expected) => expect(contexts(text.replaceAll("@", "{{vars.v}}"))).toEqual(expected));

  test("a braced form is expanded unless single quotes, a backslash or a quoted heredoc stop it", () => {
    const text = "a ${A} \"${B:-x}\" '${C}' \\${D} <<E <<'F' # ${E}\n'${F}'\nE\n${G}\nF\n";
    const expanded = shellFormsOf(MappedText.detached(text)).filter((found) => found.expands);
    expect(expanded.map(({ form }) => form.name)).toEqual(["A", "B", "F"]);
  });
});

test.each([
  ["env -u X Y=1 timeout -k 1 5 /usr/bin/go test", "go test"],
  ["devbox run -- git commit", "git commit"],
  ["git log -- make", "git log -- make"],
  ["command -v go", "command -v go"],
  ['"$ROOT"/verify.sh a', "verify.sh a"],
])("%s runs %s", (text, expected) => {
  const { program, args } = invocationOf(read(text).commands[0]!)!;
  expect([program, ...args.map((word) => word.value)].join(" ")).toBe(expected);
});

describe("inner programs", () => {
  test.each([
    [`python3 -I -c "print(\\"a\\", '\\n')"`, [`python print("a", '\\n')`]],
    [`node -e 'a("'\\''")' x`, [`javascript a("'")`]],
    ["bash -o pipefail -ec 'a | b' _", ["shell a | b"]],
    ["python3 - x <<-E\n\tif a:\n\t  b\n\tE", ["python if a:\n  b\n"]],
    ["python3 tool.py -c x <<E\ndata\nE", []],
    ["python3 -m json.tool <<E\n{}\nE", []],
    ["python3 -c 'a' <<E\ndata\nE", ["python a"]],
  ])("%j", (text, expected) => {
    expect(innerProgramsOf(read(text)).map((found) => `${found.language} ${found.text.text}`)).toEqual(expected);
  });

  test("holes and expansions are gaps that map back to the body", () => {
    const text = 'sh -c "a \\"$X\\" {{vars.v}}"';
    const [program] = innerProgramsOf(read(text));
    const source = (span: Span) => sliceOf(text, program!.text.site(span));
    expect(program!.gaps.map(source)).toEqual(["$X", "{{vars.v}}"]);
    expect(shellOf(program!).commands[0]!.words.map(source)).toEqual(["a", '\\"$X\\"', "{{vars.v}}"]);
  });
});

describe("any text gives a tree", () => {
  const fragments =
    "if then fi do done case in esac for { } ( ) (( )) $( ${ ` ' \" \\ # <<E E ; ;; | && > a= [[ ]] ! \0";
  const fragment = fc.constantFrom(...fragments.split(" "), " ", " ", "\n", "a", "{{vars.v}}");

  test("whose spans lie in the text", () => {
    const property = fc.property(fc.array(fragment, { maxLength: 30, size: "max" }), (parts) => {
      const text = parts.join("");
      return read(text).nodes.every(({ start, end }) => 0 <= start && start <= end && end <= text.length);
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test.each(["$(", '"${a:-', "( ", "{ ", "if a; then ", "$(( ", "cat <<E\n$("])("however deep %j nests", (opener) => {
    expect(read(opener.repeat(3000)).unknown).not.toEqual([]);
  });

  test("however long a chain is", () => {
    expect(read(`( ${"a && ".repeat(5000)}a )`).commands).toHaveLength(5001);
  });
});
