/** Buttons and labelled fields. */

import { playerName, setPlayerName } from '../profile.js';
import { text } from '../text/index.js';
import { el } from './dom.js';
import { showError } from './notices.js';

const NAME_LENGTH = 40;

/**
 * Ignores clicks while its action runs, and shows a failure in words.
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className]
 */
export function button(label, action, className = '') {
  const element = el('button', { type: 'button', className }, label);
  element.addEventListener('click', async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = 'true';
    try {
      await action();
    } catch (error) {
      showError(error);
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/**
 * @param {string} label
 * @param {(pressed: boolean) => void} onToggle
 */
export function toggle(label, onToggle) {
  const element = el('button', { type: 'button', ariaPressed: 'false' }, label);
  element.addEventListener('click', () => {
    element.ariaPressed = String(!isPressed(element));
    onToggle(isPressed(element));
  });
  return element;
}

/** @param {HTMLButtonElement} element */
export function isPressed(element) {
  return element.ariaPressed === 'true';
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el('label', { className: 'field' }, el('span', {}, label), control);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} box
 */
export function checkboxField(label, box) {
  return el('label', { className: 'field checkbox' }, box, label);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 */
export function select(choices, chosen) {
  return el('select', {}, ...choices.map(([value, label]) => el('option', { value, selected: value === chosen }, label)));
}

export function nameInput() {
  return el('input', { maxLength: NAME_LENGTH, placeholder: text.optional, dir: 'auto' });
}

/** The player's own name, saved as it is typed. */
export function ownNameField() {
  const input = Object.assign(nameInput(), { value: playerName() ?? '' });
  input.addEventListener('input', () => setPlayerName(input.value));
  return field(text.yourName, input);
}
