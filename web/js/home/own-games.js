/** Gathers this browser's games: its token's from the server, and the local ones that it remembers. */

/** @import { Summary } from '../api/types.js' */
import { listGames, readGame } from '../api/games.js';
import { isRefusal } from '../api/http.js';
import { awaitsYou } from '../api/seats.js';
import { forgetLocalGame, localGameIds } from '../profile.js';

const ENDED_GAMES_SHOWN = 8;

/** These no longer change, so they are read once. @type {Map<string, Summary>} */
const endedLocalGames = new Map();

/** Those that await the player, then the other unfinished ones, then the latest ended ones. */
export async function readOwnGames() {
  const lists = await Promise.all([
    // Asked for by status, so that no number of newer games can hide an unfinished one.
    listGames({ mine: 'true', status: 'waiting' }),
    listGames({ mine: 'true', status: 'playing' }),
    listGames({ mine: 'true', limit: String(2 * ENDED_GAMES_SHOWN) }),
    ...localGameIds().map(readLocalGame),
  ]);
  const games = [...new Map(lists.flat().map((game) => [game.id, game])).values()];
  games.sort((a, b) => urgency(b) - urgency(a) || Date.parse(b.created_at) - Date.parse(a.created_at));
  return games.slice(0, games.filter((game) => !game.result).length + ENDED_GAMES_SHOWN);
}

/** @param {Summary} game */
function urgency(game) {
  if (game.result) return 0;
  return awaitsYou(game) ? 2 : 1;
}

/**
 * @param {string} id
 * @returns {Promise<Summary[]>} Empty if the server no longer has it.
 */
async function readLocalGame(id) {
  try {
    const game = endedLocalGames.get(id) ?? (await readGame(id));
    if (game.result) endedLocalGames.set(id, game);
    return [game];
  } catch (error) {
    if (!isRefusal(error, 'game_not_found')) throw error;
    forgetLocalGame(id);
    return [];
  }
}
