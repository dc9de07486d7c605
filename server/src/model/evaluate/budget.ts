import { query } from "../../incremental/query";
import { DEEPEST_VALUE, isCollection, isList, type Value, type ValueList, type ValueObject } from "../values/value";
import { EvaluationFault } from "./operators";

const MOST_VISITS = 100_000;
const MOST_WORK = 2 ** 26;
/** What evaluating one node costs, where one character or element costs 1. */
const STEP = 16;

interface Extent {
  /** Characters and elements as if written out, so a value that holds another twice counts it twice. */
  readonly size: number;
  readonly depth: number;
}

export const extentOf = (value: Value): Extent =>
  isCollection(value) ? collectionExtent(value) : { size: typeof value === "string" ? value.length + 1 : 1, depth: 0 };

const collectionExtent = query((collection: ValueList | ValueObject): Extent => {
  let [size, depth] = [1, 1];
  for (const member of isList(collection) ? collection : [...collection].flat()) {
    const extent = extentOf(member);
    size += extent.size;
    depth = Math.max(depth, extent.depth + 1);
  }
  return { size, depth };
});

/** Bounds one evaluation: lambda calls as the engine does, and time and memory so that no expression can hang us. */
export class Budget {
  private visits = 0;
  private work = 0;

  visit(): void {
    if (++this.visits <= MOST_VISITS) return;
    throw new EvaluationFault(`The engine stops an expression after ${MOST_VISITS} elements.`);
  }

  step(): void {
    this.spend(STEP);
  }

  /** Pays for reading the whole of a value. */
  read(value: Value): void {
    this.spend(extentOf(value).size);
  }

  /** Lets a new value through if it is small and shallow enough to print. */
  admit(value: Value): Value {
    const { size, depth } = extentOf(value);
    if (size > MOST_WORK || depth > DEEPEST_VALUE) throw new EvaluationFault("The value grows too large to evaluate.");
    return value;
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work > MOST_WORK) throw new EvaluationFault("The expression takes too much work to evaluate.");
  }
}
