/** Gathers the first page's games: live from the server's list, and now and then those that the list leaves out. */

/** @import { ListMessage, Summary } from '../api/types.js' */
import { listGames, readGame } from '../api/games.js';
import { isRefusal, Unreachable } from '../api/http.js';
import { followList } from '../api/live-list.js';
import { awaitsYou, isPlayer } from '../api/seats.js';
import { forgetGame, rememberedGames, rememberGame } from '../profile.js';
import { repeat } from '../timers.js';
import { showError } from '../ui/notices.js';

const REFRESH_MS = 30_000;
const ENDED_SHOWN = 8;
const WAITING_SHOWN = 20;
const PLAYING_SHOWN = 5;

/**
 * @param {AbortSignal} signal
 * @param {(games: {own: Summary[], lobby: Summary[]}) => void} onChange
 */
export function followGames(signal, onChange) {
  /** @type {Map<string, Summary>} */
  let live = new Map();
  /** @type {Summary[]} */
  let others = [];
  let isFirstSnapshot = true;

  function report() {
    const latest = [...others, ...live.values()].sort((a, b) => a.version - b.version);
    const games = [...new Map(latest.map((game) => [game.id, game])).values()];
    if (!signal.aborted) onChange({ own: ownOf(games), lobby: lobbyOf(games) });
  }

  async function refresh() {
    if (document.hidden) return;
    try {
      others = await readOthers();
    } catch (error) {
      if (!(error instanceof Unreachable)) showError(error);
      return;
    }
    // The live list says nothing more of other people's games once they have started.
    for (const game of live.values()) if (!game.you && game.status !== 'waiting') live.delete(game.id);
    report();
  }

  /** @param {ListMessage} message */
  function receive(message) {
    if (message.type === 'snapshot') {
      live = new Map(message.games.map((game) => [game.id, game]));
      if (!isFirstSnapshot) refresh();
      isFirstSnapshot = false;
    } else if (message.type === 'game') {
      live.set(message.game.id, message.game);
    } else if (message.type === 'gone') {
      live.delete(message.id);
      others = others.filter((game) => game.id !== message.id);
    }
    report();
  }

  followList({ query: { mine: 'true', lobby: 'true', swap2: 'true' } }, signal, receive);
  repeat(REFRESH_MS, signal, refresh);
}

/** The player's ended games, those that this browser remembers, and some to watch. */
async function readOthers() {
  const lists = await Promise.all([
    listGames({ mine: 'true', limit: String(2 * ENDED_SHOWN) }),
    listGames({ status: 'playing', swap2: 'true', limit: String(PLAYING_SHOWN) }),
    ...rememberedGames().map(readRemembered),
  ]);
  return lists.flat();
}

/**
 * @param {string} id
 * @returns {Promise<Summary[]>} Empty if the server no longer has it.
 */
async function readRemembered(id) {
  try {
    const game = await readGame(id);
    rememberGame(game);
    return [game];
  } catch (error) {
    if (!isRefusal(error, 'game_not_found')) throw error;
    forgetGame(id);
    return [];
  }
}

/**
 * Those that await the player, then the other unfinished ones, then the latest ended ones.
 * @param {Summary[]} games
 */
function ownOf(games) {
  const urgency = (/** @type {Summary} */ game) => Number(!game.result) + Number(awaitsYou(game));
  const own = games.filter(isPlayer).sort((a, b) => urgency(b) - urgency(a) || byAge(b, a));
  return own.slice(0, own.filter((game) => !game.result).length + ENDED_SHOWN);
}

/**
 * Those to join, oldest first so that a new one moves no other, and then those to watch.
 * @param {Summary[]} games
 */
function lobbyOf(games) {
  const others = games.filter((game) => !isPlayer(game)).sort(byAge);
  const withStatus = (/** @type {string} */ status) => others.filter((game) => game.status === status);
  return [...withStatus('waiting').slice(-WAITING_SHOWN), ...withStatus('playing').slice(-PLAYING_SHOWN)];
}

/**
 * @param {Summary} a
 * @param {Summary} b
 */
function byAge(a, b) {
  return Date.parse(a.created_at) - Date.parse(b.created_at);
}
