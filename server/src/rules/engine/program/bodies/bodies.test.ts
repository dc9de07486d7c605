import { describe, expect, test } from "vitest";
import { check, checkFix, diagnosticsOf } from "../../../../testing/check";
import { commandTool, scriptTool, withVar } from "../../../examples";

/** Each selected diagnostic as its engine codes, its severity and the text that it marks. */
const found = (selector: RegExp, bot: string) =>
  diagnosticsOf(selector, bot).map(({ engine, severity, site }) => {
    const codes = engine.map(({ code }) => code).sort();
    return `${codes.join("+")} ${severity} ${site.anchor.text.slice(site.start, site.end)}`;
  });

describe("the engine's count of quotes", () => {
  const counted = (command: string) => found(/C137/, withVar("x: int", commandTool(command)));

  test.each([
    ["# don't page\ngit log {{vars.x}}", ["C137 hint {{vars.x}}"]],
    ['OUT="$(git rev-parse {{vars.x}})"', ["C137 hint {{vars.x}}"]],
    ['OUT="$(cat {{loop.l.max}})"', ["C137 error {{loop.l.max}}"]],
    ['echo "n={{!vars.x}}"', ["C137 warning {{!vars.x}}"]],
    ["echo 'a' {{vars.x}} 'b'", []],
    [String.raw`echo "a\"" {{vars.x}}`, []],
    [`echo '{{"{{"}}' {{vars.x}}`, []],
  ])("%s", (command, wanted) => expect(counted(command)).toEqual(wanted));

  test("says that the engine will warn all the same", () =>
    expect(diagnosticsOf("C137", withVar("x: int", commandTool('A="$(ls {{vars.x}})"')))[0]?.message).toContain(
      "all the same",
    ));
});

describe("the environment", () => {
  const codes = (command: string) =>
    diagnosticsOf(/C188|C315/, commandTool(command)).map(({ engine }) =>
      engine
        .map(({ code }) => code)
        .sort()
        .join("+"),
    );

  test.each(["X=1; echo ${X}", "export X=1; echo ${X}", "read -r X; echo ${X}", 'X=1; echo "${X}" "${X:-2}"'])(
    "%s is one C188 with its C315",
    (command) => expect(codes(command)).toEqual(["C188+C315"]),
  );

  test.each([
    "A=1 X=2 make; echo ${X}",
    "X=1 Y=${X}",
    "(X=1); echo ${X}",
    "ls | read X; echo ${X}",
    "declare X=1; echo ${X}",
    "for X do echo ${X}; done",
    "X=1; echo '${X}'",
    "X=1\ncat <<END\n${X}\nEND",
  ])("%s is no C188", (command) => expect(codes(command)).toEqual(["C315"]));

  test("a read on its own is one hint for each name", () =>
    expect(found(/C315/, commandTool("echo ${A} ${B:-x} ${A} ${C#y} $D"))).toEqual([
      "C315 hint ${A}",
      "C315 hint ${B:-x}",
    ]));

  test("looks at settings and defaults", () =>
    check(
      "C315",
      `
vars:
  dir: string = "\${PROJECT_DIR}/$SUB"
  //                            ^^^^ C315
  doc: json = \`{"a": "$BARE \${DEEP}"}\`
  //                        ^^^^^^^ C315
agent a:
  model: "\${ONE:-\${TWO}}"
  //      ^^^^^^^^^^^^^^ C315
  //             ^^^^^^ C315
  description: "\${NOT}"
  cursors:
    enabled: false
    tone: "\${OFF}"
  fallbacks:
    spare:
      backend: "\${SPARE}"
      //        ^^^^^^^^ C315
`,
    ));

  test("can keep only a setting's default", () =>
    checkFix("C315", 'agent a:\n  model: "x/${M:-opus}"\n', 'agent a:\n  model: "x/opus"\n', /default/));
});

describe("tree noise", () => {
  test.each([
    ["git add {{run.tree_noise}} {{run.tree_noise}}", ["C157 warning {{run.tree_noise}}"]],
    ['git add "$ITERION_TREE_NOISE" | cat', ['C158 warning "$ITERION_TREE_NOISE"']],
    ["for f in '${ITERION_TREE_NOISE-}'; do :; done", ["C158 warning '${ITERION_TREE_NOISE-}'"]],
    ['echo "$ITERION_TREE_NOISE" | xargs git add', []],
    ['X="$ITERION_TREE_NOISE"; test -n "$ITERION_TREE_NOISE" >"$ITERION_TREE_NOISE"', []],
    ['case "$ITERION_TREE_NOISE" in *) git add "x $ITERION_TREE_NOISE";; esac', []],
  ])("%s", (command, wanted) => expect(found(/C15[78]/, commandTool(command))).toEqual(wanted));

  test("a quoted reference in a script may be data", () =>
    expect(found(/C157/, scriptTool("sh", 'python3 -c "print({{run.tree_noise}})"'))).toEqual([]));
});

describe("references in a shell script", () => {
  const codes = (script: string) =>
    diagnosticsOf(/C34[2-6]/, withVar("x: string", scriptTool("bash", script.replaceAll("REF", "{{vars.x}}")))).flatMap(
      ({ engine }) => engine.map(({ code }) => code),
    );

  test.each(
    Object.entries({
      C343: ["echo 'REF' 'REF'", "echo $'REF'", "# REF", "cat <<'E'\nREF\nE"],
      C344: [
        "(( REF > 1 ))",
        "let n=REF",
        "[[ REF -gt 0 ]]",
        "echo ${list[REF]}",
        "echo ${s:REF}",
        "list[REF]=1",
        "declare -i n\nn=REF",
        "[ -v REF ]",
        "printf -v REF x",
        "read -r REF",
        "unset REF",
        "export REF",
        "declare -n name=REF",
      ],
      C345: ["A=1 REF --help", 'if ! "bin/REF"; then :; fi'],
      C346: [
        "alias a=REF",
        'trap "rm REF" EXIT',
        "/bin/zsh -ec REF",
        "bash <<E\nREF\nE",
        "ssh -p 22 host ls REF",
        "PS4=REF",
        "mapfile -C REF lines",
      ],
    }).flatMap(([code, scripts]) => scripts.map((script) => [script, code])),
  )("%s is %s", (script, code) => expect(codes(script)).toEqual([code]));

  test.each([
    "[ REF -gt 0 ]",
    "[[ REF == a ]]",
    "echo ${s:-REF} $(( $(wc -l < REF) ))",
    "export NAME=REF",
    "read -p REF answer",
    "sh -c 'echo $1' _ REF",
    "trap cleanup REF",
    "ssh -p REF REF",
    "bash <<'E'\necho REF\nE",
    "cat <<E\nREF\nE",
    "echo '{{!vars.x}}'",
    "x=$(case a in a) :;; esac)\necho 'REF'",
  ])("%s is not reported", (script) => expect(codes(script)).toEqual([]));

  test("only a value secret is lost in single quotes", () => {
    const bot = `secrets:\n  token: "t"\n  key:\n    as: file\n\n${scriptTool("sh", "login '{{secrets.token}}' '{{secrets.key}}'")}`;
    expect(found(/C342/, bot)).toEqual(["C342 warning {{secrets.token}}"]);
  });
});

test("the server's credential does not reach a script", () => {
  const read = "print({{vars.forge_publish_token}})";
  const bot = (tool: string) => withVar("forge_publish_token: string", tool);
  expect(found(/C331/, bot(scriptTool("py", read)))).toEqual(["C331 warning {{vars.forge_publish_token}}"]);
  expect(found(/C331/, bot(commandTool("post {{vars.forge_publish_token}}")))).toEqual([]);
});

test("a default that is parsed is marked where the difference shows", () =>
  check(
    "C155",
    `
vars:
  tags: string[] = "a,b"
  doc: json = "[1]"
  word: json = "plain"
tool a:
  command: "ls {{vars.doc}} {{vars.tags}} {{vars.tags}} {{!vars.word}}"
  //                        ^^^^^^^^^^^^^ C155
tool b:
  language: js
  script: "use({{vars.doc}})"
  //           ^^^^^^^^^^^^ C155
`,
  ));

test("post_create keeps its backslashes", () => {
  const bot = (value: string) =>
    `tool t:\n  command: "make all"\n  sandbox:\n    image: "i"\n    post_create: \`${value}\`\n`;
  expect(found(/C143/, bot(String.raw`echo \"a\"`))).toEqual([String.raw`C143 warning \"`]);
  checkFix("C143", bot(String.raw`echo \"a\"`), bot("echo 'a'"), /single/);
});
