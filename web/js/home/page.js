/** The first page: start a game, go back to one, or join one. */

/** @import { Summary } from '../api/types.js' */
/** @import { Route } from '../routes.js' */
import { awaitsYou, isSharedScreen } from '../api/seats.js';
import { server, serverIsKnown } from '../api/server.js';
import { gameLink, RECORDS } from '../routes.js';
import { text } from '../text/index.js';
import { button, form, ownNameField } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { reminder } from '../ui/frame.js';
import { showNotice } from '../ui/notices.js';
import { gameList, lobbyRow, ownGameRow } from './game-list.js';
import { followGames } from './games.js';
import { minesweeperCard, omokCard, tictactoeCard } from './start-cards.js';

/**
 * @param {HTMLElement} main
 * @param {Route} _
 * @param {AbortSignal} signal
 */
export async function showHome(main, _, signal) {
  const records = el('a', { className: 'button', href: RECORDS }, text.openRecord);
  const own = gameList(text.yourGames, text.noGames, ownGameRow, records);
  const lobby = gameList(text.lobby, text.emptyLobby, lobbyRow);
  const welcome = el('div', {}, el('h1', {}, text.tagline), el('p', { className: 'muted' }, text.subline));
  // The name is saved as it is typed, so Enter has only to say so.
  const name = form(button('', () => showNotice(text.nameSaved)), 'own-name', ownNameField());
  const cards = el('div', { className: 'start-cards' }, omokCard(signal), tictactoeCard(signal), minesweeperCard());

  document.title = 'gridhall';
  main.className = 'home';
  main.replaceChildren(
    el('div', { className: 'welcome' }, welcome, name),
    cards,
    el('div', { className: 'game-lists' }, own.element, lobby.element),
  );

  signal.addEventListener('abort', () => (reminder.hidden = true));
  followGames(signal, (games) => {
    own.update(games.own);
    lobby.update(games.lobby);
    remind(games.own);
  });

  await serverIsKnown;
  if (!server.require_api_key) return;
  welcome.replaceChildren(el('h1', {}, text.closedHall), el('p', { className: 'muted' }, text.refusals.api_key_required));
  cards.hidden = true;
  records.hidden = true;
}

/**
 * On a phone the lists are far down, so the top of the page and its title say when someone is waiting.
 * @param {Summary[]} own
 */
function remind(own) {
  const due = own.filter((game) => awaitsYou(game) && game.players.length > 1 && !isSharedScreen(game));
  reminder.hidden = due.length === 0;
  reminder.textContent = text.awaiting(due.length);
  if (due.length > 0) reminder.href = gameLink(due[0].id);
  document.title = due.length > 0 ? `${text.awaiting(due.length)} · gridhall` : 'gridhall';
}
