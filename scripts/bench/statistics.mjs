export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** In milliseconds. */
export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The results of so many runs, one after the other. */
export async function repeat(count, run) {
  const results = [];
  for (let index = 0; index < count; index++) results.push(await run(index));
  return results;
}
