import { cell } from "../values/cells";
import type { Callable, Cell, Value } from "../values/values";
import type { FunctionForm, Name, Variable } from "./form";

/** The variables of one call, or of the top level. */
export class Frame {
  readonly cells = new Map<Variable | string, Cell>();
  /** A function that was made in it may outlive the call. */
  captured = false;

  constructor(
    readonly depth: number,
    readonly outer?: Frame,
  ) {}

  cellOf(form: Name): Cell {
    const { name, variable } = form;
    const depth = variable?.depth ?? 0;
    if (this.depth > depth && this.outer) return this.outer.cellOf(form);
    let found = this.cells.get(variable ?? name);
    if (!found) this.cells.set(variable ?? name, (found = cell()));
    return found;
  }
}

export interface Closure extends Callable {
  readonly form: FunctionForm;
  readonly frame: Frame;
  /** Where its chunk starts. */
  readonly offset: number;
  /** One for each parameter. */
  readonly fallbacks: readonly (Value | undefined)[];
}
