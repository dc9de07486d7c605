import { analyze, type Scope, type Variable as ScopeVariable } from "eslint-scope";
import type { Identifier, Node, Program } from "estree";
import type { Span } from "../../text/span";
import { isGap, type Name, type Variable } from "../summary/interpreter/form";
import type { Occurrence } from "../summary/interpreter/program";

export const spanOf = ({ range: [start, end] = [0, 0] }: Node): Span => ({ start, end });

const depthOf = (scope: Scope | null): number => (scope ? depthOf(scope.upper) + Number(scope.type === "function") : 0);

/** JavaScript's scopes within one chunk. */
export class Scopes {
  private readonly uses = new Map<number, Occurrence>();
  private readonly tested = new Set<string>();

  constructor(tree: Program) {
    const { scopes } = analyze(tree, { ecmaVersion: 2022, sourceType: "module", fallback: "iteration" });
    const variables = new Map<ScopeVariable | null, Variable>();
    for (const scope of scopes) {
      for (const own of scope.variables) {
        if (scope.type !== "module") variables.set(own, { name: own.name, depth: depthOf(scope) });
        for (const identifier of own.identifiers) this.add(identifier, "definition", variables.get(own));
      }
    }
    for (const use of scopes.flatMap(({ references }) => references)) {
      this.add(use.identifier as Identifier, use.isWrite() ? "write" : "read", variables.get(use.resolved));
    }
  }

  name(identifier: Identifier): Name {
    const at = spanOf(identifier);
    return { op: "name", ...at, name: identifier.name, variable: this.uses.get(at.start)?.variable };
  }

  /** A name that `typeof` asks about may be used without being bound. */
  guard({ name }: Identifier): void {
    this.tested.add(name);
  }

  occurrences(): Occurrence[] {
    const all = [...this.uses.values()].sort((a, b) => a.start - b.start);
    return all.map((use) => (this.tested.has(use.name) ? { ...use, guarded: true } : use));
  }

  private add(identifier: Identifier, role: Occurrence["role"], variable: Variable | undefined): void {
    const [at, { name }] = [spanOf(identifier), identifier];
    if (!this.uses.has(at.start) && !isGap(name)) this.uses.set(at.start, { ...at, name, role, variable });
  }
}
