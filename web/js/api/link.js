/** Whether the server is answering. It is not if the last request failed, or while any is overdue. */

let hasFailed = false;
let overdue = 0;
/** @type {(isOffline: boolean) => void} */
let listener = () => {};

/** @param {typeof listener} onChange */
export function onLinkChange(onChange) {
  listener = onChange;
  addEventListener('offline', () => noteOutcome(false));
  addEventListener('online', () => noteOutcome(true));
}

/** @param {boolean} wasAnswered */
export function noteOutcome(wasAnswered) {
  hasFailed = !wasAnswered;
  listener(hasFailed || overdue > 0);
}

/**
 * Counts a request as overdue from `ms` on, until the returned function is called.
 * @param {number} ms
 */
export function expectAnswer(ms) {
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    overdue += 1;
    listener(true);
  }, ms);
  return () => {
    clearTimeout(timer);
    if (isLate) overdue -= 1;
    listener(hasFailed || overdue > 0);
  };
}
