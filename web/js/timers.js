/** Timers that stop with the page that set them. */

/** Often enough that no second is skipped on a clock. */
export const TICK_MS = 200;

/**
 * Resolves after `ms`, or as soon as `signal` aborts.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, signal?.aborted ? 0 : ms);
    signal?.addEventListener('abort', finish);

    function finish() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', finish);
      resolve();
    }
  });
}

/**
 * Runs `job` now, and again `ms` after each run.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => unknown} job
 */
export async function repeat(ms, signal, job) {
  while (!signal.aborted) {
    await job();
    await pause(ms, signal);
  }
}
