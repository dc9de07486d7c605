import { getOrAdd } from "../text/collections";
import { listOf } from "../text/words";
import { tell } from "./terminal";

const MOST_NAMED = 5;

/** What a command passes over, so that nobody takes it for checked. */
export class Skipped {
  private readonly namesByReason = new Map<string, Set<string>>();

  add(name: string, reason: string): void {
    getOrAdd(this.namesByReason, reason, () => new Set<string>()).add(name);
  }

  /** One line for each reason. */
  tell(): void {
    for (const [reason, names] of this.namesByReason) {
      const rest = names.size > MOST_NAMED ? [`${names.size - MOST_NAMED} more`] : [];
      tell(`Skipped ${listOf([...[...names].slice(0, MOST_NAMED), ...rest])}: ${reason}.`);
    }
  }
}
