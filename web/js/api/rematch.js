/** Getting from one game to the next. */

/** @import { Game } from './types.js' */
import { keepSeat, playerName, tokenFor } from '../profile.js';
import { act, createGame, listGames } from './games.js';
import { isRefusal } from './http.js';
import { levelOf } from './levels.js';

/**
 * For a minefield a rematch would not do: each game has only one, and it repeats an imported board's unprotected first click.
 * @param {Game} game An ended one.
 */
export async function nextGame(game) {
  if (game.kind !== 'minesweeper') return askForRematch(game);
  const { width, height, settings, rated, pool, ttl_seconds } = game;
  const level = levelOf(game);
  const board = level ? { level } : { width, height, mines: settings.mines };
  const options = { no_guess: settings.no_guess, rated, pool, expiry: 'idle', ttl_seconds };
  try {
    return await createGame({ kind: game.kind, mode: 'online', players: [{ name: playerName() }], ...board, ...options });
  } catch (error) {
    if (isRefusal(error, 'api_key_required')) return askForRematch(game);
    throw error;
  }
}

/**
 * Asks for the next game, or takes the seat kept in it. From an old game it goes past those that were played since.
 * @param {{id: string}} game
 * @returns {Promise<Game>}
 */
async function askForRematch({ id }) {
  const next = await act(id, 'rematch', { again: true });
  keepSeat(next.id, tokenFor(id));
  return next.result ? askForRematch(next) : next;
}

/**
 * Withdraws or declines it. That is asked of the game before it, which a rematch does not name.
 * @param {{id: string}} rematch
 */
export async function callOffRematch({ id }) {
  const games = await listGames({ mine: 'true', limit: '200' }, tokenFor(id));
  const before = games.find((game) => game.rematch_id === id);
  if (!before) return;
  keepSeat(before.id, tokenFor(id));
  await act(before.id, 'rematch', undefined, 'DELETE');
}
