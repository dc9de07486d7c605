import fc from "fast-check";
import { expect, test } from "vitest";
import { shellOf } from "../../embedded/shell/shell";
import { builtInVerdict } from "../../shell/verdict";
import { MappedText } from "../../text/mapped-text";
import { isPlain } from "./plain-shell";

const SCRIPTS = [
  "if ! a\nthen b; elif c; then d; else e; fi",
  "while a; do b | c; done <f",
  "for x in a b; do c && d; done",
  "case $x in a) b;; c|d) e;; esac",
  "{ a; b; } | ( c; d )",
  "x=$(a \"$(b) ${y:-z}\" | c) d 'e' >f 2>&1",
  "a <<E\n$b\nE\nc",
];

const FRAGMENTS =
  "if then else fi do done case in esac for { } ( ) (( $( ${ ` ' \" \\ # <<E ; ;; | && & > a= [[ ]] ! time";

const plain = (text: string) => isPlain(shellOf(MappedText.detached(text)));

test("everyday scripts need no second parser", () => expect(SCRIPTS.filter((script) => !plain(script))).toEqual([]));

test("a script with a typo is never taken for plain if it does not parse", () => {
  const fragment = fc.constantFrom(...FRAGMENTS.split(" ").flatMap((text) => [text, ` ${text} `]), "", "\n");
  const property = fc.property(fc.constantFrom(...SCRIPTS), fc.nat(), fc.nat(1), fragment, (script, at, cut, typo) => {
    const tokens = script.match(/\w+|[^]/g) ?? [];
    const text = tokens.toSpliced(at % tokens.length, cut, typo).join("");
    expect(!plain(text) || builtInVerdict(text, "bash").parses, text).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
