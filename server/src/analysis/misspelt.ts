import { nearestSelector, selectorAdvice, selectorOf } from "../rules/catalogue";
import type { Finding } from "../rules/finding";
import { replace } from "../text/edits";
import { suggestion } from "../text/remedy";
import type { Site } from "../text/site";
import { excerpt } from "../text/words";

/** A wrong name, with an edit to the nearest right one. */
export const misspelt = (at: Site, message: string, meant: string | undefined): Finding => ({
  at,
  message,
  remedies: () =>
    meant ? [suggestion(`Change to "${meant}"`, `It then means "${meant}".`, [replace(at, meant)])] : [],
});

/** For a name in a config or a suppression comment that selects nothing. */
export function unknownSelector(at: Site, written: string): Finding {
  const selector = selectorOf(written);
  const message = `"${excerpt(written)}" is not a rule, a family or an engine code. ${selectorAdvice(selector)}`;
  return misspelt(at, message, nearestSelector(selector));
}
