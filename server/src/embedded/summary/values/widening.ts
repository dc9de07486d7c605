import { blurred, release } from "./cells";
import { isSame, listOf, sharedLength } from "./choices";
import { ALWAYS, maybe } from "./conditions";
import { commonType, type Dictionary, type Entry, list, type List, many, typeOf, type Value } from "./values";

/** Finds, for one loop, values that cover what a cell holds at the start of every round. */
export class Widening {
  /** What it has made. These stand for any value of their type, so they can take in more. */
  private readonly own = new Set<object>();

  /** Gives `before` itself if that covers `after`. */
  widen(before: Value, after: Value): Value {
    if (isSame(before, after)) return before;
    if (before.kind === "list" && after.kind === "list" && before.variant === after.variant) {
      return this.widenItems(before, after);
    }
    if (before.kind === "object" && after.kind === "object" && !before.instance && !after.instance) {
      return this.widenKeys(before, after);
    }
    const type = commonType(typeOf(before), typeOf(after));
    if (before.kind !== "unknown" || !this.own.has(before) || type !== before.type) {
      return this.made(blurred([before, after], type));
    }
    release(after);
    before.from.push(after);
    return before;
  }

  private made<Made extends object>(made: Made): Made {
    this.own.add(made);
    return made;
  }

  private widenItems(before: List, after: List): List {
    const shared = sharedLength(before.items, after.items);
    if (shared === before.items.length && shared === after.items.length) return before;
    const last = before.items.at(-1);
    const changed = list([...before.items.slice(shared), ...after.items.slice(shared)]);
    if (last?.value.kind === "unknown" && this.own.has(last) && shared >= before.items.length - 1) {
      release(changed);
      last.value.from.push(changed);
      return before;
    }
    const rest = this.made(many(blurred([changed]), changed.items[0]?.at));
    return listOf([...before.items.slice(0, shared), rest], before.variant);
  }

  private widenKeys(before: Dictionary, after: Dictionary): Dictionary {
    const entries = new Map(before.entries);
    let isCovered = true;
    for (const key of new Set([...before.entries.keys(), ...after.entries.keys()])) {
      const [old, next] = [before.entries.get(key), after.entries.get(key)];
      if (old === next) continue;
      const some = (old ?? next) as Entry;
      const value = old && next ? this.widen(old.value, next.value) : (old?.value ?? this.made(blurred([some.value])));
      const keepsPresence = old && (this.own.has(old.when) || (old.when === ALWAYS && next?.when === ALWAYS));
      if (keepsPresence && value === old.value) continue;
      entries.set(key, { value, when: keepsPresence ? old.when : this.made(maybe([some.when])), at: some.at });
      isCovered = false;
    }
    const more = after.more && (before.more ? this.widen(before.more, after.more) : this.made(blurred([after.more])));
    return isCovered && (more ?? before.more) === before.more
      ? before
      : { ...before, entries, more: more ?? before.more };
  }
}
