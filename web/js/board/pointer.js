/** Tells clicks, taps, right clicks and long presses on a grid apart. */

/** @import { Point } from '../api/types.js' */
/** @import { Grid } from './grid.js' */

const LONG_PRESS_MS = 380;
const LONG_PRESS_SLACK_PX = 10;
const MIDDLE_BUTTON = 1;
const LEFT_AND_RIGHT_BUTTONS = 3;

/**
 * @typedef {object} PointerActions
 * @property {(point: Point, byTouch: boolean) => void} play A click or a tap.
 * @property {(point: Point) => void} [mark] A right click or a long press.
 * @property {(point: Point) => void} [chord] A middle click, or both buttons.
 */

/**
 * @param {Grid} grid
 * @param {PointerActions} actions
 */
export function bindPointer(grid, { play, mark, chord }) {
  let press = { byTouch: false, spent: false, x: 0, y: 0 };
  let timer = 0;

  grid.on('pointerdown', (point, { pointerType, clientX, clientY }) => {
    press = { byTouch: pointerType === 'touch', spent: false, x: clientX, y: clientY };
    clearTimeout(timer);
    if (!mark || !press.byTouch) return;
    timer = setTimeout(() => {
      press.spent = true;
      mark(point);
    }, LONG_PRESS_MS);
  });
  grid.on('pointermove', (_, { clientX, clientY }) => {
    if (Math.hypot(clientX - press.x, clientY - press.y) > LONG_PRESS_SLACK_PX) clearTimeout(timer);
  });
  grid.on('pointerup', () => clearTimeout(timer));
  grid.on('pointercancel', () => clearTimeout(timer));

  grid.on('mousedown', (point, event) => {
    if (!chord || (event.button !== MIDDLE_BUTTON && event.buttons !== LEFT_AND_RIGHT_BUTTONS)) return;
    event.preventDefault();
    press.spent = true;
    chord(point);
  });
  grid.on('click', (point) => {
    if (!press.spent) play(point, press.byTouch);
  });
  grid.on('contextmenu', (point, event) => {
    if (!mark) return;
    event.preventDefault();
    // Android sends this for a long press and iOS does not, so touch is left to the timer.
    if (!press.byTouch && !press.spent) mark(point);
  });
}
