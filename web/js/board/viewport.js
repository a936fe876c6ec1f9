/** Sizes a board's cells to the screen. One that would be too fine to hit can be zoomed and scrolled. */

/** @import { Point } from '../api/types.js' */
/** @import { Grid } from './grid.js' */
import { columnName } from '../text/describe.js';
import { text } from '../text/index.js';
import { isPressed, toggle } from '../ui/controls.js';
import { el } from '../ui/dom.js';

const FINGER = { smallest: 24, zoomed: 34 };
const MOUSE = { smallest: 18, zoomed: 28 };
const TINIEST_CELL = 8;
const RULER = 20;
/** Below this, only every fifth ruler label has room. */
const LABELLED_CELL = 17;

export class Viewport {
  #grid;
  #largestCell;
  #margin;
  #scroller;
  /** An empty box that the stylesheet makes as large as the board may be. */
  #room = el('div', { className: 'room' });
  #fittedCell = 0;

  /**
   * @param {Grid} grid
   * @param {{largestCell: number, rulers?: boolean, zoomed?: boolean}} options
   * @param {AbortSignal} signal
   */
  constructor(grid, { largestCell, rulers = false, zoomed = false }, signal) {
    this.#grid = grid;
    this.#largestCell = largestCell;
    this.#margin = rulers ? RULER + RULER / 4 : 0;
    const sheet = el('div', { className: 'sheet' }, ...(rulers ? createRulers(grid) : []), grid.element);
    this.#scroller = el('div', { className: 'scroller' }, sheet);
    this.#scroller.style.setProperty('--ruler', `${RULER}px`);
    this.#scroller.style.setProperty('--columns', String(grid.width));
    this.element = el('div', { className: 'viewport' }, this.#room, this.#scroller);

    this.zoomButton = toggle(text.zoom, () => this.#resize());
    this.zoomButton.ariaPressed = String(zoomed);

    const observer = new ResizeObserver(() => this.fit());
    observer.observe(this.#room);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  fit() {
    const across = (this.#room.clientWidth - this.#margin) / this.#grid.width;
    const down = (this.#room.clientHeight - this.#margin) / this.#grid.height;
    // Whole pixels keep the lines sharp.
    this.#fittedCell = Math.max(TINIEST_CELL, Math.floor(Math.min(across, down, this.#largestCell)));
    this.#resize();
  }

  /** @param {Point} point */
  zoomInOn(point) {
    if (this.zoomButton.hidden || isPressed(this.zoomButton)) return;
    this.zoomButton.ariaPressed = 'true';
    this.#resize();
    this.#centreOn(point);
  }

  /**
   * Scrolls the board, never the page, if this cell is out of sight.
   * @param {Point} point
   */
  bringIntoView(point) {
    const cell = this.#grid.cellAt(point).getBoundingClientRect();
    const { left, top, right, bottom } = this.#scroller.getBoundingClientRect();
    const isInside = cell.left >= left && cell.top >= top && cell.right <= right && cell.bottom <= bottom;
    if (!isInside) this.#centreOn(point);
  }

  /** @param {Point} point */
  #centreOn(point) {
    const cell = this.#grid.cellAt(point).getBoundingClientRect();
    const frame = this.#scroller.getBoundingClientRect();
    this.#scroller.scrollBy({
      left: cell.x - frame.x - (frame.width - cell.width) / 2,
      top: cell.y - frame.y - (frame.height - cell.height) / 2,
    });
  }

  /** Keeps the middle of what is shown in the middle. */
  #resize() {
    const sizes = matchMedia('(pointer: coarse)').matches ? FINGER : MOUSE;
    const isTooFine = this.#fittedCell < sizes.smallest;
    const cell = isTooFine && isPressed(this.zoomButton) ? sizes.zoomed : this.#fittedCell;
    const scroller = this.#scroller;
    const x = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
    const y = (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight;

    this.zoomButton.hidden = !isTooFine;
    scroller.classList.toggle('fine', cell < LABELLED_CELL);
    scroller.style.setProperty('--cell', `${cell}px`);
    scroller.scrollTo({
      left: x * scroller.scrollWidth - scroller.clientWidth / 2,
      top: y * scroller.scrollHeight - scroller.clientHeight / 2,
    });
  }
}

/**
 * Hidden from screen readers, since each cell's label has its coordinates.
 * @param {Grid} grid
 */
function createRulers({ width, height }) {
  const ruler = (/** @type {string} */ side, /** @type {string[]} */ labels) =>
    el('div', { className: `ruler ${side}`, ariaHidden: 'true' }, ...labels.map((label) => el('span', {}, label)));
  return [
    ruler('corner', []),
    ruler('top', Array.from({ length: width }, (_, index) => columnName(index + 1))),
    ruler('left', Array.from({ length: height }, (_, index) => String(index + 1))),
  ];
}
