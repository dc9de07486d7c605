/** A way to make some text: itself, or a function that is called each time. */
export type Maker = string | (() => string);

/** Seeded choices. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to, but without, `limit`. This is the mulberry32 generator. */
  below(limit: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick(...makers: Maker[]): string {
    const maker = makers[this.below(makers.length)] ?? "";
    return typeof maker === "string" ? maker : maker();
  }

  /** One of the words in a text. */
  word(words: string): string {
    return this.pick(...words.split(" "));
  }

  some(least: number, most: number, make: () => string, separator = " "): string {
    return Array.from({ length: least + this.below(most - least + 1) }, make).join(separator);
  }
}
