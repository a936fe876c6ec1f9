/** The page of one game: its board, and the panels that follow it. */

/** @import { Game } from '../api/types.js' */
/** @import { GameRoute } from '../routes.js' */
import { isRefusal } from '../api/http.js';
import { LiveGame } from '../api/live-game.js';
import { lineBoard } from '../board/line-board.js';
import { mineBoard } from '../board/mine-board.js';
import { rememberLocalGame } from '../profile.js';
import { HOME } from '../routes.js';
import { headline } from '../text/describe.js';
import { text } from '../text/index.js';
import { el } from '../ui/dom.js';
import { actionsPanel } from './actions.js';
import { hintsPanel } from './hints.js';
import { offerPanel } from './offer.js';
import { playersPanel } from './players.js';
import { replayPanel } from './replay.js';
import { seatingPanel } from './seating.js';
import { sharePanel } from './share.js';
import { statusPanel } from './status.js';

/** @typedef {{element: HTMLElement, update: (game: Game) => void}} Panel */

/**
 * @param {HTMLElement} main
 * @param {GameRoute} route
 * @param {AbortSignal} signal
 */
export async function showGame(main, { id, invite }, signal) {
  /** @type {((game: Game) => void) | undefined} */
  let update;
  const live = new LiveGame(id, signal, (game) => {
    update ??= buildPage(main, game, { live, invite, signal });
    update(game);
  });

  showMessage(main, text.loading);
  try {
    await live.follow();
  } catch (error) {
    if (!isRefusal(error, 'game_not_found')) throw error;
    if (signal.aborted) return;
    const back = el('a', { className: 'button primary', href: HOME }, text.backHome);
    showMessage(main, text.notFound, el('p', { className: 'muted' }, text.notFoundWhy), back);
  }
}

/**
 * @param {HTMLElement} main
 * @param {string} title
 * @param {...HTMLElement} details
 */
function showMessage(main, title, ...details) {
  document.title = `${title} · gridhall`;
  main.className = 'message';
  main.replaceChildren(el('h1', {}, title), ...details);
}

/**
 * @param {HTMLElement} main
 * @param {Game} first
 * @param {{live: LiveGame, invite: string | undefined, signal: AbortSignal}} context
 */
function buildPage(main, first, { live, invite, signal }) {
  const board = (first.kind === 'minesweeper' ? mineBoard : lineBoard)(first, live, signal);
  const replay = replayPanel(first, board.draw);
  const above = [statusPanel(first, signal), playersPanel(first, signal), seatingPanel(live, invite), offerPanel(live)];
  const below = [hintsPanel(first, board), actionsPanel(first, live), replay, sharePanel(first)];

  if (first.mode === 'local') rememberLocalGame(first.id);
  main.className = 'game';
  main.replaceChildren(
    ...above.map((panel) => panel.element),
    board.element,
    el('div', { className: 'controls' }, ...below.map((panel) => panel.element)),
  );
  board.viewport.fit();

  return (/** @type {Game} */ game) => {
    document.title = `${headline(game)} · ${text.kinds[game.kind]} · gridhall`;
    main.dataset.status = game.status;
    if (!replay.isOpen()) board.draw(game);
    for (const panel of [...above, ...below]) panel.update(game);
  };
}
