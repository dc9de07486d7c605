/** Texts from before the last round that are kept, so that trying a few fixes does not lose the text they fork from. */
const SPARE_TEXTS = 64;

interface Slot<Value> {
  readonly text: string;
  /** One for each time that the text occurs. */
  readonly values: Value[];
  round: number;
  taken: number;
}

/** Values made from a text, kept from one round to the next. Within a round, equal texts get different values. */
export class TextCache<Value> {
  private readonly slots = new Map<string, Slot<Value>>();
  private order: Slot<Value>[] = [];
  private lastOrder: readonly Slot<Value>[] = [];
  private round = 0;
  private sizeAfterSweep = 0;

  take(text: string, create: (text: string) => Value): Value {
    // Most rounds take the same texts in the same order, and comparing a text is far quicker than hashing it.
    const likely = this.lastOrder[this.order.length];
    let slot = likely?.text === text ? likely : this.slots.get(text);
    if (!slot) {
      // A slice would keep alive the whole version of the file that it was cut from. Joining makes a copy.
      slot = { text: ` ${text}`.slice(1), values: [], round: this.round, taken: 0 };
      this.slots.set(slot.text, slot);
    }
    this.order.push(slot);
    if (slot.round !== this.round) [slot.round, slot.taken] = [this.round, 0];
    return (slot.values[slot.taken++] ??= create(slot.text));
  }

  /** Forgets the texts that have gone longest unused. Those of the last two rounds always stay. */
  startRound(): void {
    this.round++;
    [this.lastOrder, this.order] = [this.order, []];
    if (this.slots.size <= this.sizeAfterSweep + SPARE_TEXTS / 4) return;
    const unused = [...this.slots.values()].filter(({ round }) => round < this.round - 2);
    for (const { text } of unused.sort((a, b) => b.round - a.round).slice(SPARE_TEXTS)) this.slots.delete(text);
    this.sizeAfterSweep = this.slots.size;
  }
}
