/** Buttons and labelled fields. */

import { playerName, setPlayerName } from '../profile.js';
import { load, save } from '../storage.js';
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
 * @param {{key?: string, pressed?: boolean}} [options] With a key, it stays as it was left.
 */
export function toggle(label, onToggle, { key, pressed = false } = {}) {
  const element = el('button', { type: 'button', ariaPressed: (key && load(key)) || String(pressed) }, label);
  element.addEventListener('click', () => {
    element.ariaPressed = String(!isPressed(element));
    if (key) save(key, element.ariaPressed);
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

/** @returns {[value: string, label: string][]} */
export function sizeChoices() {
  return Array.from({ length: 26 }, (_, index) => index + 5).map((size) => [String(size), `${size}×${size}`]);
}

/**
 * Gives a control the value that it was last left with, and keeps each new one.
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {string} key
 * @param {Control} control
 */
export function remembered(key, control) {
  const saved = load(key);
  if (control instanceof HTMLInputElement && control.type === 'checkbox') {
    control.checked = saved === 'true';
    control.addEventListener('input', () => save(key, String(control.checked)));
  } else {
    const isOffered = !(control instanceof HTMLSelectElement) || [...control.options].some(({ value }) => value === saved);
    if (saved && isOffered) control.value = saved;
    control.addEventListener('input', () => save(key, control.value));
  }
  return control;
}

/** @param {string} key */
export function rememberedCheckbox(key) {
  return remembered(key, el('input', { type: 'checkbox' }));
}

/**
 * Fields in which Enter presses a button.
 * @param {HTMLButtonElement} submit It need not be among the children.
 * @param {string} className
 * @param {...HTMLElement} children
 */
export function form(submit, className, ...children) {
  const element = el('form', { className, noValidate: true }, ...children, el('input', { type: 'submit', hidden: true }));
  element.addEventListener('submit', (event) => {
    event.preventDefault();
    submit.click();
  });
  return element;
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
