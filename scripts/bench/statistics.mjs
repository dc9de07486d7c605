export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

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
