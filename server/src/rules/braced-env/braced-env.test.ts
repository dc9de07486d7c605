import { expect, test } from "vitest";
import { botWith, underlinedIn } from "../../testing/bodies";
import { checkFix, checkRefusal, diagnosticsOf } from "../../testing/check";

test.each<[string, string, string[]]>([
  ["nested-default", "a ${A:-${B}} ${A:-$B} # ${A:-{}}", ["${A:-${B}"]],
  ["shadowed-local", "a ${A}; A=1; a ${A} '${A}' \\${A} $${A} \"$(b ${A:-})\"", ["${A}", "${A:-}"]],
  ["shadowed-local", "read -r -p P A; export B=1; a ${P} ${A} <<E\n${B}\nE", ["${A}", "${B}"]],
  ["shadowed-local", "A=1 a; (B=1); a | read C; D=1 & f() { local E=1; }; a ${A} ${B} ${C} ${D} ${E}", []],
  ["shadowed-local", "a | while read A; do b ${A}; done; c ${A}", ["${A}"]],
  ["shadowed-local", "if a; then A=1; else b ${A:-x}; fi; case c in d) B=1;; *) b ${B:-x};; esac", []],
  ["script-template", "js: const { A } = b, c = 1; `${A} ${c} ${D}` // ${A}", ["${A}"]],
  [
    "secret-inlined",
    "a ${TOKEN} ${MY_API_KEY:-} ${TOKENS} ${A_TOKEN+set} # ${DB_PASSWORD}",
    ["${TOKEN}", "${MY_API_KEY:-}", "${DB_PASSWORD}"],
  ],
  ["shell-owned", "a ${PWD} '${PWD}' ${OLDPWD:-.} ${PATH}", ["${PWD}", "${OLDPWD:-.}"]],
  ["var-only-name", "BUNDLE_DIR=.; a ${BUNDLE_DIR} ${PROJECT_DIR} '${PROJECT_DIR}'", ["${PROJECT_DIR}"]],
  ["inside-literal", "a '${A:-1}' \"\\${B:-2}\" \"'${C:-3}'\" '${D}' # '${E:-4}'", ["${A:-1}", "${B:-2}"]],
])("%s in %j", (rule, body, expected) => expect(underlinedIn(`braced-env/${rule}`, body)).toEqual(expected));

const verdicts = (bot: string) => diagnosticsOf("braced-env/", bot).map(({ code, severity }) => `${severity} ${code}`);

test("a form gets the first rule that matches, and no other", () => {
  expect(verdicts(botWith("A_TOKEN=1; a ${A_TOKEN:-${B}} ${A_TOKEN:-} ${A_TOKEN}"))).toEqual([
    "warning braced-env/nested-default",
    "error braced-env/shadowed-local",
    "warning braced-env/shadowed-local",
  ]);
});

test("the nearest sandbox decides whether PATH is the host's, and may set a name", () => {
  const bot = (own: string) =>
    `tool run:\n  command: \`a \${PATH} \${PROJECT_DIR}\`\n${own}\nworkflow w:\n  entry: run\n  sandbox:\n` +
    `    image: "i"\n    env:\n      PROJECT_DIR: "/w"\n  run -> done\n`;
  expect(verdicts(bot(""))).toEqual(["warning braced-env/shell-owned"]);
  expect(verdicts(bot("  sandbox: none\n"))).toEqual([]);
});

test.each([
  ["A=1; b ${A}/${C}", "A=1; b $A/${C}"],
  ["A=1; b ${A}@s", "A=1; b $A@s"],
  ["A=1; echo ${A:-}x", "A=1; echo ${A-}x"],
])("the safe fix of %j", (before, after) => checkFix("braced-env/", botWith(before), botWith(after)));

test.each([
  ["A=1; b ${A}x", "glued"],
  ["A=1; b ${A}{x,y}", "glued"],
  ["A=1; b ${A}@!s", "glued"],
  ["A=1; b ${A}${B:-x}", "glued"],
  ["A=1; b ${A}\\\nx", "glued"],
  ["A=1; b ${A:-x}", "has-default"],
  ["b ${PWD}x", "glued"],
  ["b ${PWD:-}", "has-default"],
  ["js: const A = 1; b('${A}')", "not-a-template"],
])("%j is refused as %s", (body, reason) => checkRefusal("braced-env/", botWith(body), reason));

test.each([
  ["A=1; b ${A}x", /Write/, "A=1; b ${A-}x"],
  ["b ${A:-@s}", /colon/, "b ${A-@s}"],
  ["b '${A:-x}'", /colon/, "b '${A-x}'"],
  ['b "x ${GH_TOKEN}"', /secrets/, 'b "x "{{secrets.gh_token}}'],
  ['b "${A_TOKEN}"', /Write/, 'b "$A_TOKEN"'],
  ['js: b("x ${A_TOKEN}")', /environment/, 'js: b("x " + process.env.A_TOKEN)'],
])("a suggestion for %j", (before, title, after) => checkFix("braced-env/", botWith(before), botWith(after), title));

test("a name that only vars get is read through a new var", () => {
  const after =
    'vars:\n  project_dir: string = "${PROJECT_DIR}"\n\ntool run:\n  command: `ls {{vars.project_dir}}"/a"`\n';
  checkFix("braced-env/", 'tool run:\n  command: `ls "${PROJECT_DIR}/a"`\n', after, /var/);
});

test("every finding offers to turn the pass off, which silences the family", () => {
  const bot = botWith("b ${PWD}");
  checkFix("braced-env/", bot, `${bot}  env_expansion: none\n`, /env_expansion/);
  expect(verdicts(`${bot}  env_expansion: none\n`)).toEqual([]);
});

test.each([
  ['py: print("${X:-" + json.dumps(@s) + "}")', "error"],
  ["js: console.log(`${X:-` + @s + `}`)", "error"],
  ['a "${X:-@s/bin}"', "error"],
  ['a "${X:-@s}"', "warning"],
])("a default with a reference in %s is an %s", (body, severity) => {
  expect(diagnosticsOf("braced-env/nested-default", botWith(body))).toMatchObject([{ severity }]);
});
