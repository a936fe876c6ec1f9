/** Groups of option fields. Each reads itself out as part of a request to create a game. */

/** @import { Rule } from '../api/types.js' */
import { text } from '../text/index.js';
import { checkboxField, field, nameInput, select } from '../ui/controls.js';
import { el } from '../ui/dom.js';

/** @typedef {{fields: HTMLElement[], read: () => object}} OptionGroup */

const OMOK_SIZES = Array.from({ length: 26 }, (_, index) => String(index + 5));
const CLOCKS = [[1, 0], [3, 2], [5, 3], [10, 5], [30, 20]];

/** @returns {OptionGroup} */
export function omokOptions() {
  const rule = select(Object.entries(text.rules));
  const size = select([['', text.sizeByRule]]);
  size.append(...OMOK_SIZES.map((value) => el('option', { value }, `${value}×${value}`)));
  const note = el('small', { className: 'muted wide' }, text.ruleNotes.standard);
  rule.addEventListener('change', () => (note.textContent = text.ruleNotes[/** @type {Rule} */ (rule.value)]));
  return {
    fields: [field(text.rule, rule), field(text.size, size), note],
    read: () => ({ rule: rule.value, size: size.value || undefined }),
  };
}

/** @returns {OptionGroup} */
export function tictactoeOptions() {
  const first = select([['o', text.seats.o], ['x', text.seats.x]]);
  return { fields: [field(text.firstMark, first)], read: () => ({ first: first.value }) };
}

/** @returns {OptionGroup} */
export function noGuessOption() {
  const box = el('input', { type: 'checkbox' });
  return { fields: [checkboxField(text.noGuess, box)], read: () => ({ no_guess: box.checked }) };
}

/** @returns {OptionGroup} */
export function fieldSizeOptions() {
  const [width, height, mines] = ['24', '20', '80'].map((value) => el('input', { type: 'number', min: '1', value }));
  const fields = [field(text.columns, width), field(text.rows, height), field(text.mines, mines)];
  return {
    fields: [el('div', { className: 'field-row wide' }, ...fields)],
    read: () => ({ width: Number(width.value), height: Number(height.value), mines: Number(mines.value) }),
  };
}

/**
 * Games started here expire only when nobody moves, so a long one is not cut short.
 * @returns {OptionGroup}
 */
export function expiryOption() {
  const limit = select([['', text.serverDefault], ...Object.entries(text.idleLimits)]);
  return {
    fields: [field(text.idleLimit, limit)],
    read: () => ({ expiry: 'idle', ttl_seconds: limit.value || undefined }),
  };
}

/** @returns {OptionGroup} */
export function clockOption() {
  const clock = select([['', text.noClock]]);
  clock.append(...CLOCKS.map(([minutes, seconds]) => el('option', {}, text.timeControl(minutes, seconds))));

  function read() {
    if (!clock.value) return {};
    const [minutes, seconds] = CLOCKS[clock.selectedIndex - 1];
    return { time_control: { initial_seconds: minutes * 60, increment_seconds: seconds } };
  }

  return { fields: [field(text.clock, clock)], read };
}

/** Who the opponent is, and which of the two moves first. */
export function opponentOptions() {
  const level = select(Object.entries(text.botLevels), '3');
  const order = select(Object.entries(text.orders));
  const name = nameInput();
  const listed = el('input', { type: 'checkbox' });
  const otherName = field(text.otherName, name);
  otherName.classList.add('wide');
  return {
    fields: [field(text.botLevel, level), field(text.order, order), otherName, checkboxField(text.listInLobby, listed)],
    read: () => ({
      bot: Number(level.value),
      otherName: name.value.trim() || undefined,
      movesFirst: order.value === 'first',
      listed: listed.checked,
    }),
  };
}
