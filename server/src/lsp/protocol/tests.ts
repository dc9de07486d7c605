// Running a test file from an editor.

/** Takes `TestParams`, and gives a `TestFileReport` whose places are URIs. */
export const TEST_REQUEST = "botwright/test";

export interface TestParams {
  /** Of the test file. */
  readonly uri: string;
  /** Give each test its saved path. */
  readonly savedPaths?: boolean;
  /** Without it, every test is run. */
  readonly names?: readonly string[];
}

/** Takes `AddTestParams`, and gives the test file's new text. */
export const ADD_TEST_REQUEST = "botwright/addTest";

export interface AddTestParams {
  /** Of the bot. */
  readonly uri: string;
  readonly savedPath: string;
  /** Of the test file, which may be empty. */
  readonly text: string;
}
