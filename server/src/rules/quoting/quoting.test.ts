import { describe, expect, test } from "vitest";
import { botWith, underlinedIn, VALUES } from "../../testing/bodies";
import { check, checkFix, checkRefusal, diagnosticsOf } from "../../testing/check";

test.each<[string, string, string[]]>([
  ["quoted-ref", `a '@s' "b @n" 'c'@s "$(d @s)" "$(e "@s")" # '@s'`, ["'@s'", "@n", '"@s"']],
  ["quoted-ref", "cat <<E\nit's\nE\na @s 'b'", []],
  ["quoted-ref", "a '@!s' '{{each.x.item}}'", []],
  ["quoted-ref", 'sh: a "@s"', []],
  ["quoted-ref", "a '@s'\nb 'c @s", ["'@s'"]],
  ["ref-in-heredoc", "git commit -m \"$(cat <<'E'\nit's @s\nE\n)\"", ["@s"]],
  ["ref-in-heredoc", "psql <<E\n@s @T $(a @T)\nE", ["@T"]],
  ["ref-in-heredoc", "while read x; do a; done <<E\n@T\nE", ["@T"]],
  ["ref-in-heredoc", "cat <<E | sh\na @s\nE\ncat > run.sh <<E\na @s\nE\nssh host <<E\na @T\nE", []],
  ["list-in-scalar", "A=@l; export B=x@l; [[ -n @l ]]; test -z @l", ["@l", "@l", "@l", "@l"]],
  ["list-in-scalar", "A=(@l); A=$(b @l); A=@j; for a in @l; do [ -f x ] > @l; done", []],
  ["script-quoted-ref", "js: a('@s', \"b @s\", `@s`, '@n', @s) // '@s'", ["'@s'", "@s"]],
  ["script-quoted-ref", "py: a('''@s''', f'{ @s }', r'@s')", ["r'@s'"]],
  ["shell-script-ref", "sh: a '@s' 'b @s' \"@s\" '@!s' '{{secrets.gh_token}}' # '@s'", ["'@s'", "@s"]],
  ["shell-script-ref", "bash: sh -c 'a @s'; eval 'a @s'; xargs sh -c 'a @s'; bash <<'E'\na @s\nE", []],
  ["python-literal", "py: a(@b, @j, @!b, '@b', @l, @n) # @b", ["@b", "@j", "@!b"]],
  ["python-literal", "py: true = True\na(@b)", []],
  ["python-literal", "py: true: bool = True\na(@b)", []],
  ["inline-program", 'python3 -c "a = "b" + "c""', ['"b']],
  ["inline-program", 'env A=1 node -e "a(`b`)"', ["`b`"]],
  ["inline-program", 'python3 -c "a("@n", \\`, "$B"" + \'"\'"\')"; sh -c "a"b', []],
])("%s in %j", (rule, body, expected) => expect(underlinedIn(`quoting/${rule}`, body)).toEqual(expected));

test.each([
  ["{{vars.s}}", "warning"],
  ["{{loop.retry.iteration}}", "error"],
])("a quoted %s is a(n) %s", (reference, severity) => {
  expect(diagnosticsOf("quoting/", botWith(`a '${reference}'`))[0]?.severity).toBe(severity);
});

test("points at the quotes, even after an escape", () => {
  check(
    "quoting/",
    String.raw`dsl: 2

${VALUES}tool show:
  command: "echo \"😀\" \"{{vars.s}}\""
  //                    ^^^^^^^^^^^^^^ quoting/quoted-ref
`,
  );
});

test.each([
  ["a '@s' b", "a @s b"],
  ["a $'@s'/b", "a @s/b"],
  ['[ -n "@T" ]', "[ -n @T ]"],
  ["sh: A='@s'", "sh: A=@s"],
  ['js: a("@s")', "js: a(@s)"],
])("the safe fix of %j", (before, after) => checkFix("quoting/", botWith(before), botWith(after)));

test.each([
  ["a '@s/b'", "mixed-quotes"],
  ["a '@l'", "list"],
  ["python3 -c 'a = '\"@s\"", "parsed-again"],
  ["sh: a 'b @s'", "mixed-quotes"],
  ["sh: cat <<'E'\n@s\nE", "quoted-heredoc"],
  ["py: a('b @s')", "mixed-quotes"],
  ["py: a(f'@s')", "string-prefix"],
  ["js: JSON.parse('@s')", "parsed-again"],
  ["py: print('{\"a\": @s }')", "json-text"],
])("%j is refused as %s", (body, reason) => checkRefusal("quoting/", botWith(body), reason));

test("quotes stay while a missing file may make a list of the value", () => {
  checkRefusal("quoting/", "import \"lib/gone.bot\"\n\ntool run:\n  command: `a '{{vars.v}}'`\n", "value-differs");
});

test.each([
  ["a '@s/b.json'", /Close/, "a @s'/b.json'"],
  ["a $'b\\t@s\\n'", /Close/, "a $'b\\t'@s$'\\n'"],
  ["a '@l'", /Remove/, "a @l"],
  ["A=@l; b", /array/, "A=(@l); b"],
  ["jq -r '.a = \"@s\"' f", /--arg/, "jq --arg vars_s @s -r '.a = $vars_s' f"],
  ["jq '\"a @s\"'", /--arg/, "jq --arg vars_s @s '\"a \\($vars_s)\"'"],
  ["a\n  b | cat <<E\n@s.md\nE", /Pass/, "a\n  VARS_S=@s\n  b | cat <<E\n$VARS_S.md\nE"],
  ["cat <<'E'\n{{vars.s}}x VARS_S\nE", /Pass/, "VARS_S_2=@s\ncat <<E\n${VARS_S_2-}x VARS_S\nE"],
  ['bash -c "ls @s"', /environment/, 'VARS_S=@s bash -c "ls \\"\\$VARS_S\\""'],
  ["node -e 'a(\"b @s\".length)'", /environment/, "VARS_S=@s node -e 'a((\"b \" + process.env.VARS_S).length)'"],
  [
    "python3 - <<'E'\nimport os\na(@T)\nE",
    /environment/,
    "OUTPUTS_TEXT=@T python3 - <<'E'\nimport os\na(os.environ[\"OUTPUTS_TEXT\"])\nE",
  ],
  ["sh: cat <<'E'\n@j\nE", /Unquote/, "sh: cat <<E\n@j\nE"],
  ["py: a(f'{b} @s!')", /out of the string/, "py: a(f'{b} ' + @s + f'!')"],
  [
    "py: from __future__ import annotations\na(@b)",
    /Define/,
    "py: from __future__ import annotations\ntrue, false, null = True, False, None\na(@b)",
  ],
  ['python3 -c "print("a b")"', /Escape/, 'python3 -c "print(\\"a b\\")"'],
  ['node -e "// `a`"', /Escape/, 'node -e "// \\`a\\`"'],
])("a suggestion for %j", (before, title, after) => checkFix("quoting/", botWith(before), botWith(after), title));

test("a list in an assignment can be declared json", () => {
  const bot = botWith("A=@l b");
  checkFix("quoting/", bot, bot.replace("l: string[]", "l: json"), /json/);
});

describe("verbatim-escape", () => {
  const quoted = (body: string) => `tool run:\n  command: "${body}"\n`;

  test("reports the first place only", () => {
    check(
      "quoting/",
      String.raw`tool run:
  command: "A=\"$B\"; jq '.a == \"b\"'"
  //          ^^ quoting/verbatim-escape
`,
    );
  });

  test.each([String.raw`echo \{\"a\": \"$B\"\}`, String.raw`awk -F '\"' '{ gsub(/\"/, x) }'`, String.raw`echo \"a\"`])(
    "is quiet on %s",
    (body) => check("quoting/", quoted(body)),
  );

  test("the fix may change how the words are split", () => {
    checkFix("quoting/", quoted(String.raw`ls \"$A b\"`), 'tool run:\n  command: `ls "$A b"`\n');
  });

  test.each([
    ['ls \\"$A\\" `b`', "backtick"],
    [String.raw`printf 'a\n' \"$A\"`, "other-escapes"],
    [String.raw`ls \"$A\"; echo {\"a\":1}`, "printed-json"],
  ])("%s is refused as %s", (body, reason) => checkRefusal("quoting/", quoted(body), reason));
});

describe("in a group", () => {
  const grouped = (body: string, first: string, second: string) =>
    `${VALUES}group g(p):\n  tool run:\n    command: \`${body}\`\n\nuse g as one with { p: "${first}" }\n` +
    `use g as two with { p: "${second}" }\n\nworkflow w:\n  entry: plan\n  plan -> one.run\n  one.run -> two.run\n  two.run -> done\n`;

  test("the fix keeps a parameter", () => {
    const fixed = grouped("a {{params.p}} {{vars.s}}", "x", "y");
    checkFix("quoting/", grouped("a {{params.p}} '{{vars.s}}'", "x", "y"), fixed);
  });

  test("uses that disagree on a type get no safe fix", () => {
    checkRefusal("quoting/", grouped("a '{{params.p}}'", "{{vars.s}}", "{{vars.l}}"), "uses-disagree");
  });

  test("quotes that a parameter brings are not edited", () => {
    checkRefusal("quoting/", grouped("a {{params.p}}", "'{{vars.s}}'", "'{{vars.s}}'"), "group-parameter");
  });
});
