/** The editor's window, driven as a user drives it. `page` is Playwright's, for all that is not here. */
export class Workbench {
  /** Resolves when a suite that was given to the editor has ended, or the window has gone. */
  testsEnded;

  static async attach(page) {
    const workbench = new Workbench(page);
    let end;
    workbench.testsEnded = new Promise((resolve) => (end = resolve));
    page.once("close", end);
    await page.exposeFunction("codeAutomationExit", end);
    await page.exposeFunction("codeAutomationLog", (_level, args) => process.env.EDITOR_LOG && console.log(...args));
    return workbench;
  }

  constructor(page) {
    this.page = page;
  }

  /** Waits until the open file has a finding underlined. */
  async squiggles() {
    await this.page.locator(".squiggly-error, .squiggly-warning").first().waitFor({ state: "attached" });
  }

  /** Runs a command by its title in the palette, such as "Botwright: Show Graph". */
  async command(title) {
    await this.#quickInput(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** Opens a file of the folder by its name. */
  async open(name) {
    await this.#quickInput(name);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
    await this.page.locator(`.monaco-editor[data-uri$="/${name}"] .view-line`).first().waitFor();
  }

  /** Clicks the last code lens with this title. */
  async lens(title) {
    await this.page.locator(".codelens-decoration a", { hasText: title }).last().click();
  }

  async goTo(line, column = 1) {
    await this.#quickInput(`:${line}:${column}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: `line ${line}` }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  /** Opens the hover at a place, and gives its locator. */
  async hover(line, column) {
    await this.goTo(line, column);
    await this.command("Show or Focus Hover");
    const hover = this.page.locator(".monaco-hover:visible", { has: this.page.locator(".hover-row") });
    await hover.waitFor();
    return hover;
  }

  /** The page inside a webview, counted from the first that was opened. */
  webview(index = -1) {
    return this.page.locator("iframe.webview").nth(index).contentFrame().frameLocator("#active-frame");
  }

  async screenshot(file) {
    await this.page.screenshot({ path: file });
  }

  async #quickInput(text) {
    await this.page.locator(".monaco-workbench .part.editor").waitFor();
    // A key that is pressed while a webview has the focus may not reach the workbench.
    await this.page.locator(".command-center-center").click();
    await this.page.locator(".quick-input-box input").fill(text);
  }
}
