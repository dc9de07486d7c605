/**
 * Runs `refresh` soon after it is asked for, one run at a time. So a burst of edits makes no queue of requests, and an
 * older answer cannot arrive after a newer one.
 */
export class Refresher {
  private wanted = false;
  private running = false;

  /** `refresh` must not reject. */
  constructor(
    private readonly refresh: () => Promise<void>,
    private readonly delay = 30,
  ) {}

  request(): void {
    this.wanted = true;
    if (!this.running) void this.run();
  }

  private async run(): Promise<void> {
    this.running = true;
    while (this.wanted) {
      // The language client must first have sent the edit.
      await new Promise((resolve) => setTimeout(resolve, this.delay));
      this.wanted = false;
      await this.refresh();
    }
    this.running = false;
  }
}
