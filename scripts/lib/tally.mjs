/** Counts the outcomes of a script's tests. */
export class Tally {
  passed = 0;
  failed = 0;

  record(name, error) {
    if (error === undefined) this.passed++;
    else this.failed++;
    console.log(error === undefined ? `ok    ${name}` : `FAIL  ${name}\n${error.replace(/^/gm, "      ")}`);
  }

  async test(name, body) {
    try {
      await body();
      this.record(name);
    } catch (error) {
      this.record(name, String(error.stack ?? error));
    }
  }

  /** Prints the totals, and fails the process unless there were tests and all passed. */
  finish(title) {
    console.log(`${title}: ${this.passed} passed, ${this.failed} failed`);
    if (this.failed > 0 || this.passed === 0) process.exitCode = 1;
  }
}
