/** Counts a game's times down between the server's readings. */

/** @import { Game, Seat } from '../api/types.js' */
import { msSince } from '../api/server-time.js';
import { duration } from '../text/describe.js';
import { setText } from '../ui/dom.js';

const LOW_MS = 20_000;

/**
 * @param {Game} game
 * @param {Seat} seat
 */
export function msOnClock(game, seat) {
  const reading = game.clock?.[seat];
  if (reading === undefined) return Infinity;
  return seat === game.turn ? reading - Math.max(0, msSince(game.now)) : reading;
}

/**
 * Until the game expires or the running clock stops it. Infinite once it has ended.
 * @param {Game} game
 */
export function msUntilEnd(game) {
  if (!game.expires_at) return Infinity;
  return Math.min(-msSince(game.expires_at), game.turn ? msOnClock(game, game.turn) : Infinity);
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
