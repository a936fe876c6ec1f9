/** Steps through an ended game. */

/** @import { Game } from '../api/types.js' */
import { applyEvent } from '../api/events.js';
import { readHistory } from '../api/games.js';
import { latestNews } from '../text/describe.js';
import { text } from '../text/index.js';
import { button } from '../ui/controls.js';
import { el } from '../ui/dom.js';

/**
 * @param {Game} game
 * @param {(step: Game) => void} draw
 */
export function replayPanel(game, draw) {
  /** @type {Game[]} */
  let steps = [];
  const slider = el('input', { type: 'range', min: '0', ariaLabel: text.steps.slider });
  slider.addEventListener('input', () => goTo(slider.valueAsNumber));
  const position = el('span', { className: 'position' });
  const buttons = el(
    'div',
    { className: 'buttons' },
    stepButton('«', text.steps.first, () => 0),
    stepButton('‹', text.steps.back, () => slider.valueAsNumber - 1),
    position,
    stepButton('›', text.steps.forward, () => slider.valueAsNumber + 1),
    stepButton('»', text.steps.last, () => steps.length - 1),
  );
  const stepper = el('div', { className: 'card stepper', hidden: true }, slider, buttons);
  const opener = button(text.review, open);
  const element = el('div', { className: 'replay' }, opener, stepper);

  /**
   * @param {string} symbol
   * @param {string} label
   * @param {() => number} target
   */
  function stepButton(symbol, label, target) {
    return el('button', { type: 'button', ariaLabel: label, title: label, onclick: () => goTo(target()) }, symbol);
  }

  async function open() {
    steps = await readSteps(game);
    slider.max = String(steps.length - 1);
    opener.hidden = true;
    stepper.hidden = false;
    goTo(0);
    slider.focus({ preventScroll: true });
  }

  /** @param {number} wanted */
  function goTo(wanted) {
    const index = Math.min(Math.max(wanted, 0), steps.length - 1);
    slider.valueAsNumber = index;
    position.textContent = `${index} / ${steps.length - 1}`;
    slider.ariaValueText = `${position.textContent} ${latestNews(steps[index])}`;
    draw(steps[index]);
  }

  /** @param {Game} latest */
  function update(latest) {
    game = latest;
    element.hidden = !game.result || game.move_count === 0;
  }

  return { element, update, isOpen: () => steps.length > 0 };
}

/**
 * The game at its start and after each change to its board.
 * @param {Game} ended
 */
async function readSteps(ended) {
  const { start, events } = await readHistory(ended.id);
  const steps = [start];
  let game = start;
  for (const event of events) {
    game = applyEvent(game, event);
    if (event.changes.length > 0) steps.push(game);
  }
  // With no turn, a past step does not invite a move.
  return [...steps.slice(0, -1).map((step) => ({ ...step, turn: null, you: ended.you })), ended];
}
