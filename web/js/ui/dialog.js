/** Questions that must be answered first. `window.confirm` would freeze the clocks on screen. */

import { text } from '../text/index.js';
import { button } from './controls.js';
import { el } from './dom.js';
import { settle } from './steady.js';

/**
 * @param {string} question
 * @param {string[]} answers
 * @param {{no?: string, note?: string, signal?: AbortSignal}} [options] The signal closes it unanswered.
 * @returns {Promise<number | null>} The index of the answer, or `null` for none.
 */
export function ask(question, answers, { no = text.keepPlaying, note = '', signal } = {}) {
  const dialog = el('dialog', { className: 'card', ariaLabel: question });
  const buttons = answers.map((answer, index) => button(answer, () => dialog.close(String(index)), 'primary'));
  dialog.append(
    el('p', { className: 'question' }, question),
    el('p', { className: 'muted', hidden: !note }, note),
    el('div', { className: 'buttons' }, button(no, () => dialog.close()), ...buttons),
  );
  document.querySelector('main')?.append(dialog);
  dialog.showModal();
  settle(dialog);
  signal?.addEventListener('abort', () => dialog.close());
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : null);
    });
  });
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} yes
 */
export async function confirmAction(question, yes) {
  return (await ask(question, [yes])) !== null;
}
