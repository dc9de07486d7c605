import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

// What the tests that drive the editor's window share.

const PATIENCE = 45_000;

/** Waits until `read` gives what is expected. */
export async function becomes(read, expected) {
  for (const deadline = Date.now() + PATIENCE; ; await setTimeout(100)) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Waits until the status bar shows the cursor on this line. */
export const cursorGoesTo = ({ page }, line) =>
  page.locator('[id="status.editor.selection"]', { hasText: `Ln ${line},` }).waitFor();

/** Types in the source, in the first editor group. */
export async function typeAt(workbench, line, column, text) {
  await workbench.command("View: Focus First Editor Group");
  await workbench.goTo(line, column);
  await workbench.page.keyboard.insertText(text);
}

/** Accepts the name that an input box suggests, or gives another. */
export async function nameFile({ page }, name) {
  await page.locator(".quick-input-message", { hasText: "beside the bot" }).waitFor();
  await page.locator(".quick-input-box input").fill(name);
  await page.keyboard.press("Enter");
}
