import { expect, test } from "vitest";
import { shellOf } from "../../embedded/shell/shell";
import { MappedText } from "../../text/mapped-text";
import { sourceOf } from "../../text/site";
import { ANY_VALUE, emittersOf, printedFieldsOf } from "./emitters";

const emitters = (text: string) => emittersOf(shellOf(MappedText.detached(text)));

test.each([
  ["echo -n a  'b c'", "a b c"],
  [String.raw`echo -e "a\tb"`, "a\tb"],
  [String.raw`printf '%s=%d%%\n' a 1 b 2`, "a=1%\nb=2%\n"],
  [`printf '{"a":%s,"b":%5.1f}' "$A" 2`, '{"a":\0,"b":\0}'],
  ["printf plain extra", "plain"],
  ["cat <<EOF\nv={{vars.v}}\nEOF", "v=\0\n"],
])("%s prints its text", (body, text) => expect(emitters(body)[0]?.printed?.text.text).toBe(text));

test("only what reaches standard output emits", () => {
  const body =
    "echo a >&2; { echo b; } >log; x=$(echo c); f() { echo d; }; echo e | jq .; git status 2>&1; exec >log; echo f";
  expect(emitters(body).map(({ command, kind }) => `${command.name} ${kind}`)).toEqual(["jq dynamic", "git other"]);
});

test("an argument of printf maps back to where it is written", () => {
  const { text } = emitters(`printf '{"ok":"%s"}' true`)[0]!.printed!;
  expect(text.site({ start: 7, end: 11 })).toMatchObject({ start: 21, end: 25 });
  expect(sourceOf(text.site({ start: 2, end: 4 }))).toBe("ok");
});

test("reads the fields of an object with holes", () => {
  const fieldsOf = (body: string) => printedFieldsOf(emitters(body)[0]!.printed!);
  expect([...fieldsOf(`printf '{"ok":true,"n":%s,"log":"%s"}' $N "$LOG"`)!]).toEqual([
    ["ok", true],
    ["n", ANY_VALUE],
    ["log", "…"],
  ]);
  expect(fieldsOf(`echo {"ok":true}`)).toBeUndefined();
});
