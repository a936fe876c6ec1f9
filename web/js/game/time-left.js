/** Counts a game's times down between the server's readings. */

/** @import { Game, Seat } from '../api/types.js' */
/** @import { text } from '../text/index.js' */
import { mayAbort } from '../api/seats.js';
import { msSince } from '../api/server-time.js';
import { duration } from '../text/describe.js';
import { setText } from '../ui/dom.js';

const LOW_MS = 20_000;
const ROUNDING_MS = 100;

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function msOnClock(game, seat) {
  const reading = game.clock?.[seat];
  if (reading === undefined) return Infinity;
  return seat === game.turn && !mayAbort(game) ? reading - Math.max(0, msSince(game.now)) : reading;
}

/**
 * The limit that will stop the game first, and the time until then.
 * @param {Game} game
 * @returns {{limit: keyof typeof text.countdowns, ms: number}}
 */
export function nextLimit(game) {
  const [expiry, turnEnd] = [game.expires_at, game.turn_ends_at].map((time) => (time ? -msSince(time) : Infinity));
  if (!game.turn || expiry < turnEnd || turnEnd === Infinity) return { limit: 'expiry', ms: expiry };
  if (mayAbort(game)) return { limit: 'firstMove', ms: turnEnd };
  return { limit: msOnClock(game, game.turn) > turnEnd + ROUNDING_MS ? 'move' : 'clock', ms: turnEnd };
}

/**
 * @param {HTMLElement} element
 * @param {number} ms
 */
export function showTime(element, ms) {
  element.hidden = ms === Infinity;
  element.classList.toggle('low', ms < LOW_MS);
  if (!element.hidden) setText(element, duration(ms));
}
