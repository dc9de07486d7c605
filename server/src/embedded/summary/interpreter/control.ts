import { groupBy } from "../../../text/collections";
import { BOUNDS } from "../bounds";
import type { Arrival, Target } from "../machine/paths";
import { contentsOf } from "../values/cells";
import { truthOf } from "../values/choices";
import { ALWAYS, and, canBoth, type Condition, implies, maybe, NEVER } from "../values/conditions";
import { dictionary, type Located, type Single, type Source, UNDEFINED, unknown, type Value } from "../values/values";
import { elementOf } from "./collections";
import type { FormOf } from "./form";
import type { Interpreter } from "./interpreter";

/** The class of an error of which nothing is known, but that it is an ordinary one. */
export const ANY_ERROR = "?";

type Resume = (value: Value) => Value;

/** What a jump or an exception meets on its way out. */
type Scope =
  | { readonly kind: "block"; readonly label: string; readonly target: Target }
  | { readonly kind: "try"; readonly types: readonly (Value | undefined)[]; readonly target: Target<number> }
  | { readonly kind: "finally"; readonly target: Target<Resume> };

/** Blocks, loops and exceptions. */
export class Control {
  private readonly scopes: Scope[] = [];
  private tries = 0;
  private lastMishap: { readonly type: string; readonly when: Condition; readonly writes: number } | undefined;

  constructor(private readonly run: Interpreter) {}

  block({ label, body }: FormOf<"block">): Value {
    const { paths } = this.run;
    const target = paths.open();
    return paths.close(
      target,
      this.within({ kind: "block", label, target }, () => this.run.evaluate(body)),
    );
  }

  jump(label: string, value: Value): Value {
    const { paths } = this.run;
    const scope = this.scopes.findLast(
      (open) => open.kind === "finally" || (open.kind === "block" && open.label === label),
    );
    if (scope?.kind === "finally") return paths.jump(scope.target, value, (later) => this.jump(label, later));
    return scope?.kind === "block" ? paths.jump(scope.target, value) : paths.stop();
  }

  each(form: FormOf<"each">): Value {
    const { run } = this;
    return this.over(run.evaluate(form.over), run.locate(form.over), (element) => {
      run.store(form.element, element);
      return run.evaluate(form.body);
    });
  }

  /** Runs a round for each element of a collection. */
  over(collection: Value, at: Located, round: (element: Value) => Value): Value {
    const { run } = this;
    const { paths } = run;
    return paths.each(collection, (over) => {
      const iterated = run.dialect.iterated(over, run, at);
      if (iterated.kind === "list" && iterated.variant !== "set" && run.hasTime) {
        const { items } = iterated;
        if (items.length <= BOUNDS.rounds && !items.some(({ many }) => many)) {
          const before = contentsOf(over);
          for (const { when, value } of items) paths.fork(when, () => round(value));
          // A list that grows while it is gone through has more rounds.
          if (before.kind !== "list" || contentsOf(over) === before) return UNDEFINED;
          return paths.fork(maybe([over]), () => this.rounds(() => round(elementOf(contentsOf(over)))));
        }
      }
      const isEntered = truthOf(iterated);
      run.machine.use("test", iterated, at);
      return paths.fork(isEntered, () => this.rounds(() => round(elementOf(iterated, over))));
    });
  }

  while({ test, body }: FormOf<"while">): Value {
    const { run } = this;
    const { paths } = run;
    let goesOn = run.test(test);
    for (let round = 0; test.op !== "value" && round < BOUNDS.rounds && run.hasTime; round++) {
      if (!paths.alive || !implies(paths.when, goesOn)) break;
      run.evaluate(body);
      goesOn = run.test(test);
    }
    return paths.fork(goesOn, () => {
      this.rounds(() => {
        run.evaluate(body);
        goesOn = run.test(test);
      });
      return implies(paths.when, goesOn) ? paths.stop() : UNDEFINED;
    });
  }

  try({ body, handlers, otherwise }: FormOf<"try">): Value {
    const { run } = this;
    const target = run.paths.open<number>();
    const types = handlers.map(({ type }) => type && run.peek(type));
    this.tries++;
    this.lastMishap = undefined;
    this.within({ kind: "try", types, target }, () => run.evaluate(body));
    this.tries--;
    this.lastMishap = undefined;
    const handle = (exception: Value, index = 0) => {
      const handler = handlers[index];
      if (!handler) return;
      run.store(handler.caught, exception);
      run.evaluate(handler.body);
    };
    const byHandler = (arrivals: readonly Arrival<number>[]) => [...groupBy(arrivals, ({ note }) => note).values()];
    run.paths.closeThrough(target, byHandler, handle, () => otherwise && run.evaluate(otherwise));
    return UNDEFINED;
  }

  finally({ body, finalizer }: FormOf<"finally">): Value {
    const { run } = this;
    const target = run.paths.open<Resume>();
    this.within({ kind: "finally", target }, () => run.evaluate(body));
    const finish = (value: Value, resume?: Resume) => {
      run.evaluate(finalizer);
      resume?.(value);
    };
    const singly = (arrivals: readonly Arrival<Resume>[]) => arrivals.map((arrival) => [arrival]);
    run.paths.closeThrough(target, singly, finish, () => run.evaluate(finalizer));
    return UNDEFINED;
  }

  throw(exception: Value, at: Located, calls = this.run.machine.calls): Value {
    return this.run.paths.each(exception, (single) => this.unwind(single, at, calls));
  }

  /** Raises an error of a class. */
  raise(type: string, at: Located, fields: Readonly<Record<string, Value>> = {}): Value {
    return this.throw(dictionary(fields, type, unknown(undefined, Object.values(fields))), at);
  }

  /** An operation may fail in a way that cannot be foreseen. That is followed only where the program catches it. */
  mayRaise(at: Located, from: readonly Source[], type = ANY_ERROR, only: Condition = ALWAYS): void {
    const { paths, dialect } = this.run;
    if (this.tries === 0 || !canBoth(paths.when, only)) return;
    const last = this.lastMishap;
    const isCovered = last?.type === type && last.when === paths.when && last.writes === paths.writes;
    if (isCovered && only === ALWAYS) return;
    const exception = dictionary({}, type, unknown(undefined, from));
    const takes = (handled: Value | undefined) => !handled || dialect.catches(exception, handled) !== NEVER;
    if (!this.scopes.some((scope) => scope.kind === "try" && scope.types.some(takes))) return;
    paths.fork(and(only, maybe(from)), () => this.throw(exception, at));
    if (only === ALWAYS) this.lastMishap = { type, when: paths.when, writes: paths.writes };
  }

  private unwind(exception: Single, at: Located, calls: readonly Located[]): Value {
    const { run } = this;
    const { paths, dialect } = run;
    for (let index = this.scopes.length - 1; index >= 0 && paths.alive; index--) {
      const scope = this.scopes[index] as Scope;
      if (scope.kind === "finally") paths.jump(scope.target, exception, (later) => this.throw(later, at, calls));
      if (scope.kind !== "try") continue;
      scope.types.forEach((type, handler) => {
        paths.fork(type ? dialect.catches(exception, type) : ALWAYS, () =>
          paths.jump(scope.target, exception, handler),
        );
      });
    }
    if (!paths.alive || (exception.kind === "object" && exception.instance === ANY_ERROR)) return paths.stop();
    const { status, cause } = dialect.uncaught(exception);
    return run.machine.exit(status, at, cause, calls);
  }

  /** Runs something any number of times, but at least once. */
  rounds(round: () => void): Value {
    this.run.paths.repeat(() => {
      this.lastMishap = undefined;
      round();
    });
    return UNDEFINED;
  }

  private within(scope: Scope, run: () => Value): Value {
    this.scopes.push(scope);
    const value = run();
    this.scopes.pop();
    return value;
  }
}
