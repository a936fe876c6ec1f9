/** @import { Game } from '../api/types.js' */
import { act } from '../api/games.js';
import { openGame } from '../routes.js';

/**
 * Asks for the next game, or takes the seat kept in it, and goes there.
 * @param {Game} game
 */
export async function openRematch({ id }) {
  openGame(await act(id, 'rematch'));
}
