/** The minesweeper board. */

/** @import { LiveGame } from '../api/live-game.js' */
/** @import { Game, Point } from '../api/types.js' */
/** @import { Board } from './frame.js' */
import { isRefusal } from '../api/http.js';
import { isOwnTurn } from '../api/seats.js';
import { text } from '../text/index.js';
import { isPressed, toggle } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { dismissNotice, showError } from '../ui/notices.js';
import { boardFooter } from './frame.js';
import { Grid } from './grid.js';
import { bindKeyboard } from './keyboard.js';
import { mineDashboard } from './mine-dashboard.js';
import { bindPointer } from './pointer.js';
import { Viewport } from './viewport.js';

/**
 * @param {Game} game
 * @param {LiveGame} live
 * @param {AbortSignal} signal
 * @returns {Board}
 */
export function mineBoard(game, live, signal) {
  const grid = new Grid(game);
  const viewport = new Viewport(grid, { largestCell: 44, zoomed: true }, signal);
  const dashboard = mineDashboard(game, live, signal);
  const flagMode = toggle(text.flagMode, dismissNotice);
  flagMode.classList.add('for-touch');
  const footer = boardFooter({ mouse: text.help.mineKeys, touch: text.help.mineTaps }, flagMode, viewport.zoomButton);
  const element = el('div', { className: 'board minesweeper' }, dashboard.element, viewport.element, footer);

  /**
   * @param {'reveal' | 'mark' | 'chord'} route
   * @param {Point} point
   */
  function send(route, point) {
    live.act(route, point).then(dismissNotice, (error) => {
      // A fast player clicks cells that the flood from their last click is about to open.
      if (!isRefusal(error, 'already_revealed')) showError(error);
    });
  }

  const isOpen = (/** @type {Point} */ point) => /\d/.test(grid.symbolAt(point));
  const mark = (/** @type {Point} */ point) => isOpen(point) || send('mark', point);
  const chord = (/** @type {Point} */ point) => isOpen(point) && send('chord', point);

  /** @param {Point} point */
  function play(point) {
    if (isOpen(point)) send('chord', point);
    else send(isPressed(flagMode) ? 'mark' : 'reveal', point);
  }

  /** @param {Game} shown */
  function draw(shown) {
    grid.draw(shown.board);
    dashboard.update(shown);
    element.dataset.toPlay = isOwnTurn(shown) ? String(shown.turn) : '';
    flagMode.hidden = !isOwnTurn(shown);
  }

  bindKeyboard(grid, { play, mark });
  bindPointer(grid, { play, mark, chord });
  return { element, grid, viewport, draw };
}
