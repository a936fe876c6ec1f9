/** The first page: start a game, go back to one, or join one. */

/** @import { Summary } from '../api/types.js' */
import { listGames } from '../api/games.js';
import { Unreachable } from '../api/http.js';
import { text } from '../text/index.js';
import { repeat } from '../timers.js';
import { ownNameField } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { showError } from '../ui/notices.js';
import { gameList, lobbyRow, ownGameRow } from './game-list.js';
import { openRecordButton } from './open-record.js';
import { readOwnGames } from './own-games.js';
import { minesweeperCard, omokCard, tictactoeCard } from './start-cards.js';

const REFRESH_MS = 3000;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
export function showHome(main, signal) {
  const own = gameList(text.yourGames, text.noGames, ownGameRow, openRecordButton());
  const lobby = gameList(text.lobby, text.emptyLobby, lobbyRow);
  const welcome = el('div', {}, el('h1', {}, text.tagline), el('p', { className: 'muted' }, text.subline));

  document.title = 'gridhall';
  main.className = 'home';
  main.replaceChildren(
    el('div', { className: 'welcome' }, welcome, ownNameField()),
    el('div', { className: 'start-cards' }, omokCard(), tictactoeCard(), minesweeperCard()),
    el('div', { className: 'game-lists' }, own.element, lobby.element),
  );

  repeat(REFRESH_MS, signal, async () => {
    if (document.hidden) return;
    try {
      const [ownGames, publicGames] = await Promise.all([readOwnGames(), readPublicGames()]);
      own.update(ownGames);
      lobby.update(publicGames.filter((game) => !ownGames.some(({ id }) => id === game.id)));
    } catch (error) {
      if (!(error instanceof Unreachable)) showError(error);
    }
  });
}

/** @returns {Promise<Summary[]>} Those to join, then those to watch. */
async function readPublicGames() {
  const lists = await Promise.all([listGames({ limit: '20' }), listGames({ status: 'playing', limit: '5' })]);
  return lists.flat();
}
