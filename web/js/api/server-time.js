/** The server's clock, since deadlines are in its time and this device's may be wrong. */

let offsetMs = 0;

/** @param {string} now As a reply or a ping has just given it. */
export function setServerTime(now) {
  offsetMs = Date.parse(now) - Date.now();
}

/**
 * Negative for a time still to come.
 * @param {string} time
 */
export function msSince(time) {
  return Date.now() + offsetMs - Date.parse(time);
}
