import { getOrAdd } from "../../text/collections";
import type { Span } from "../../text/span";
import type { Name, Variable } from "../summary/interpreter/form";
import type { Occurrence } from "../summary/interpreter/program";

export type ScopeKind = "module" | "function" | "class" | "comprehension";

class Scope {
  readonly variables = new Map<string, Variable>();
  readonly declared = new Map<string, "global" | "nonlocal">();
  readonly depth: number;

  constructor(
    readonly kind: ScopeKind,
    readonly outer?: Scope,
  ) {
    this.depth = (outer?.depth ?? 0) + (kind === "function" ? 1 : 0);
  }

  /** The functions in a class do not see the names of the class. */
  resolve(name: string, isOwn: boolean): Variable | undefined {
    const isVisible = isOwn || this.kind !== "class";
    const declared = isVisible ? this.declared.get(name) : undefined;
    if (declared === "global") return undefined;
    return (isVisible && !declared ? this.variables.get(name) : undefined) ?? this.outer?.resolve(name, false);
  }
}

/** Python's scopes within one chunk. A name is local to a scope if anything in that scope binds it. */
export class Scopes {
  /** Reads here do no harm if nothing binds the name. */
  guarded = false;
  private scope = new Scope("module");
  private readonly uses: { form: Name; scope: Scope; role: Occurrence["role"]; guarded: boolean }[] = [];

  get depth(): number {
    return this.scope.depth;
  }

  within<Result>(kind: ScopeKind, read: () => Result): Result {
    const { scope, guarded } = this;
    this.scope = new Scope(kind, scope);
    this.guarded &&= kind !== "function";
    const result = read();
    [this.scope, this.guarded] = [scope, guarded];
    return result;
  }

  guarding<Result>(isGuarded: boolean, read: () => Result): Result {
    const { guarded } = this;
    this.guarded ||= isGuarded;
    const result = read();
    this.guarded = guarded;
    return result;
  }

  read(at: Span, name: string): Name {
    return this.use(at, name, "read", this.scope);
  }

  /** `:=` binds outside the comprehensions that it stands in. */
  bind(at: Span, name: string, role: "definition" | "write" = "definition", leavesComprehension = false): Name {
    let { scope } = this;
    while (leavesComprehension && scope.kind === "comprehension" && scope.outer) scope = scope.outer;
    if (scope.kind !== "module") getOrAdd(scope.variables, name, () => ({ name, depth: scope.depth }));
    return this.use(at, name, role, scope);
  }

  declare(at: Span, name: string, kind: "global" | "nonlocal"): void {
    this.scope.declared.set(name, kind);
    this.guarding(true, () => this.read(at, name));
  }

  /** Gives each name its variable. */
  resolve(): Occurrence[] {
    const found = new Map<number, Occurrence>();
    for (const { form, scope, role, guarded } of this.uses) {
      const { start, end, name } = form;
      const variable = (form.variable = scope.resolve(name, true));
      if (role !== "read" || !found.has(start)) found.set(start, { start, end, name, role, variable, guarded });
    }
    return [...found.values()].sort((a, b) => a.start - b.start);
  }

  private use({ start, end }: Span, name: string, role: Occurrence["role"], scope: Scope): Name {
    const form: Name = { op: "name", start, end, name, variable: undefined };
    this.uses.push({ form, scope, role, guarded: this.guarded });
    return form;
  }
}
