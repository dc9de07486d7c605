// After an edit, the result of a query is reused if each of its dependencies still has the same value. If one has not,
// the query runs again, and if that gives an equal result, whatever depends on it is still reused. Salsa works this way.

export interface Query {
  compute(database: unknown, key: unknown): unknown;
  isEqual(a: unknown, b: unknown): boolean;
}

interface Result {
  readonly query: Query;
  readonly key: unknown;
  readonly value: unknown;
  /** In the order in which they were read. A query that read the inputs has none, and runs in every revision. */
  readonly dependencies: Result[] | undefined;
  /** The id of the last revision that it was found right for. */
  verifiedIn: number;
}

type Results = Map<Query, Map<unknown, Result>>;

let revisions = 0;

/** One state of the inputs, and the results that have been asked for in it. */
export class Revision<Inputs> {
  readonly id = ++revisions;
  readonly results: Results = new Map();
  /** The results that it may reuse. */
  earlier: Results | undefined;

  constructor(
    readonly inputs: Inputs,
    earlier?: Revision<Inputs>,
  ) {
    this.earlier = earlier?.results;
    // Otherwise each revision would keep all those before it in memory.
    if (earlier) earlier.earlier = undefined;
  }
}

/**
 * The only way to read a revision. Each run of a query gets a database of its own, which records what is read through it
 * and is closed when the query returns. So no read is missed, and a reused result cannot read an old revision.
 */
export class Database<Inputs> {
  #revision: Revision<Inputs> | undefined;
  #dependencies: Set<Result> | undefined;

  constructor(revision: Revision<Inputs>) {
    this.#revision = revision;
  }

  /** The query that asks for this runs again after every edit. */
  get revision(): Revision<Inputs> {
    this.#dependencies = undefined;
    return this.#open();
  }

  /** A database that a result may hold on to. The query that asks for it runs again after every edit. */
  pinned(): this {
    return this.#another(this.revision);
  }

  /** For `query` to call. */
  ask(query: Query, key: unknown): unknown {
    const revision = this.#open();
    try {
      const result = this.#resultOf(revision, query, key);
      this.#dependencies?.add(result);
      return result.value;
    } catch (error) {
      // The caller may catch this, and nothing says which edit would mend it.
      this.#dependencies = undefined;
      throw error;
    }
  }

  #open(): Revision<Inputs> {
    if (this.#revision) return this.#revision;
    throw new Error("The result of a query holds the query's argument, and read it later. Have it hold pinned().");
  }

  #another(revision: Revision<Inputs>): this {
    return new (this.constructor as new (revision: Revision<Inputs>) => this)(revision);
  }

  #resultOf(revision: Revision<Inputs>, query: Query, key: unknown, candidate?: Result): Result {
    let results = revision.results.get(query);
    if (!results) revision.results.set(query, (results = new Map()));
    const known = results.get(key);
    if (known) return known;

    const old = candidate ?? revision.earlier?.get(query)?.get(key);
    const result = old && this.#isUpToDate(revision, old) ? old : this.#run(revision, query, key, old);
    result.verifiedIn = revision.id;
    results.set(key, result);
    return result;
  }

  /** It stops at the first change, so it asks for nothing that a fresh run would not. */
  #isUpToDate(revision: Revision<Inputs>, { dependencies }: Result): boolean {
    if (!dependencies) return false;
    try {
      return dependencies.every((old, index) => {
        if (old.verifiedIn === revision.id) return true;
        const now = this.#resultOf(revision, old.query, old.key, old);
        if (now.value !== old.value) return false;
        // This lets go of the old result, and of what that depended on.
        dependencies[index] = now;
        return true;
      });
    } catch {
      return false;
    }
  }

  #run(revision: Revision<Inputs>, query: Query, key: unknown, old: Result | undefined): Result {
    const database = this.#another(revision);
    database.#dependencies = new Set();
    try {
      const found = query.compute(database, key);
      const value = old && query.isEqual(old.value, found) ? old.value : found;
      const dependencies = database.#dependencies && [...database.#dependencies];
      return { query, key, value, dependencies, verifiedIn: revision.id };
    } finally {
      database.#revision = database.#dependencies = undefined;
    }
  }
}
