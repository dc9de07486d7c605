import { expect, test } from "vitest";
import { botWith, underlinedIn } from "../../testing/bodies";
import { check, diagnosticsOf } from "../../testing/check";
import { vectors } from "../../testing/vectors";

test.each([
  ["a\nif b @s; then\n  c", "if"],
  ["for a in b; do c; fi", "fi"],
  ["a | | b", "|"],
  ["a &&", "&&"],
  ["a $(b c\nd", "$(b c"],
  ["fi\na @!s", "fi"],
  ["a '@!s'; fi", "fi"],
  ["sh -c 'while a; do b'", "while"],
  ['python3 -c "\n  import a\n"', "import"],
  ["python3 -c \"a('$B'\"", "("],
  ["python3 - <<'E'\nif a\n  b\nE", "a"],
  ['node -e "a(\\"b\\" \'c\')"', "'c'"],
  ["py: a = '@!s'\nif @n:\nb", "b"],
  ["js: const a = @s;\nconst b = { c: 1 d: 2 };", "d"],
])("%j fails at %j", (body, place) => expect(underlinedIn("syntax/", body)).toEqual([place]));

test.each([
  "if a; then b; @!s",
  "a @!s; fi",
  'bash -c "if $A; then b"',
  'python3 -c "a($B"',
  "python3 -c 'a = '@s' b'",
  "cat <<A <<B; exec 3<>f\nit's\nA\n(\nB",
  "shopt -s extglob\nls !(a)",
  "a ${B:-it's}",
  "sh: a=(1 2); cat <<< b",
  "py: a = ${LEVEL:-3}",
  "py: a = 'b' @s\nc = @n.5\nd = e()@l",
  "py: a = '@!s",
  "js: import a from @s; b(`${C:-1}`)",
  "js: if (!a) return; await b()",
  "node --experimental-strip-types -e 'let a: number'",
])("%j may well parse", (body) => expect(underlinedIn("syntax/", body)).toEqual([]));

test("a post_create is checked too", () => {
  check(
    "syntax/",
    `tool run:
  command: "a b"
  sandbox:
    image: "i"
    post_create: "a && (b"
    //                 ^ syntax/shell
`,
  );
});

test("a command is flagged exactly where bash does not parse it", () => {
  const cases = vectors<{ script: string; bash: { parses: boolean } }>("shell");
  const judged = cases.filter(({ script }) => !/\{\{|\$\{\w+:-|extglob|alias|^\s/.test(script) && script.includes(" "));
  const wrong = judged.filter(
    ({ script, bash }) => diagnosticsOf("syntax/shell", botWith(script)).length > 0 === bash.parses,
  );
  expect(judged.length).toBeGreaterThan(300);
  expect(wrong.map(({ script }) => script)).toEqual([]);
}, 60_000);
