/** What a game's `players`, `you` and `turn` mean for the person at this screen. */

/** @import { Summary } from './types.js' */

/** @param {Summary} game */
export function isPlayer(game) {
  return game.mode === 'local' || game.you !== undefined;
}

/**
 * The one seat played from this screen. A watcher has none, nor do two people who share it.
 * @param {Summary} game
 */
export function ownSeat(game) {
  const people = game.players.filter((player) => !player.bot);
  return game.mode === 'local' && people.length === 1 ? people[0].seat : game.you;
}

/** @param {Summary} game */
export function isSharedScreen(game) {
  return game.mode === 'local' && !ownSeat(game);
}

/** @param {Summary} game */
export function isBetweenTwoPeople(game) {
  return game.players.filter((player) => !player.bot).length === 2;
}

/** @param {Summary} game */
export function isOwnTurn(game) {
  return game.turn !== null && (isSharedScreen(game) || game.turn === ownSeat(game));
}

/**
 * A rematch keeps a seat for the player who has not yet asked for it.
 * @param {Summary} game
 */
export function keepsOwnSeat(game) {
  return game.status === 'waiting' && game.players.some((player) => player.seat === game.you && !player.taken);
}

/** @param {Summary} game */
export function hasOfferToAnswer(game) {
  return game.offer !== null && game.you !== undefined && game.offer.seat !== game.you;
}

/** @param {Summary} game */
export function awaitsYou(game) {
  return isOwnTurn(game) || hasOfferToAnswer(game) || keepsOwnSeat(game);
}
