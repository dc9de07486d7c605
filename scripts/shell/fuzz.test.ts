import fc from "fast-check";
import { expect, test } from "vitest";
import { differencesIn } from "../../server/src/shell/differences";
import { sameShape } from "../../server/src/shell/same-shape";
import { SHELLS } from "../../server/src/shell/types";
import { builtInVerdict } from "../../server/src/shell/verdict";
import { fuzz, FUZZ_TIMEOUT } from "../../server/src/testing/fuzz";
import type { Span } from "../../server/src/text/span";
import { readGenerated } from "./compare";
import { generateScript } from "./generate";
import { Random } from "./random";

const FRAGMENTS =
  "' \" ` \\ $ ${ } $( ) $(( )) [[ ]] ( { [ ] ; & | < <<E \n \t \0 # = * ! ~ : - 9999999999 é 🙂 \ud800 Ā if do done eval f0 x __proto__ $' ..";

/** Only the model sees these texts. No shell runs them. */
function textFor(seed: number): string {
  const random = new Random(seed);
  if (random.chance(25)) return random.some(1, 30, () => random.pick(() => random.word(FRAGMENTS), " "), "");
  let text = generateScript(seed);
  for (let edits = 1 + random.below(4); edits > 0; edits--) {
    const [at, from] = [random.below(text.length + 1), random.below(text.length + 1)];
    const inserted = random.pick("", () => random.word(FRAGMENTS), text.slice(from, from + 12));
    text = text.slice(0, at) + inserted + text.slice(at + random.below(4));
  }
  return text;
}

function spansFor(text: string): Span[] {
  sameShape({ text, edited: [] }, { text, edited: [] });
  const spans = SHELLS.flatMap((shell) => {
    const verdict = builtInVerdict(text, shell);
    const { commands, errors } = readGenerated(text, shell);
    const placed = [...(verdict.parses ? [] : [verdict]), ...commands, ...errors];
    return [...placed.map(({ span }) => span), ...commands.flatMap(({ wordSpans }) => wordSpans)];
  });
  return [...spans, ...differencesIn(text).map(({ span }) => span)];
}

function expectSpansInside(text: string): void {
  const outside = ({ start, end }: Span) => !(start >= 0 && start <= end && end <= text.length);
  expect(spansFor(text).filter(outside)).toEqual([]);
}

test("any text gets an answer, with spans inside it", { timeout: FUZZ_TIMEOUT }, () => {
  fuzz(fc.property(fc.noBias(fc.integer()).map(textFor), expectSpansInside));
});

test.each(["${ a :<x \\", "\\` ${ \\"])("so does %j, which ends in a backslash", expectSpansInside);
