// Running a test file from an editor.

/** Takes `TestParams`, and gives a `TestFileReport` whose places are URIs. */
export const TEST_REQUEST = "botwright/test";

export interface TestParams {
  /** Of the test file. */
  readonly uri: string;
  /** What the editor holds of it, if that is not saved. */
  readonly text?: string;
  /** Without it, every test is run. */
  readonly names?: readonly string[];
}
