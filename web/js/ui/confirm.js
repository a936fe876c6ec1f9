import { text } from '../text/index.js';
import { button } from './controls.js';
import { el } from './dom.js';

/**
 * Asks before something that cannot be undone. `window.confirm` would freeze the clocks on screen.
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmAction(question, yes) {
  const dialog = el('dialog', { className: 'card', ariaLabel: question });
  const answers = [button(text.keepPlaying, () => dialog.close()), button(yes, () => dialog.close('yes'), 'primary')];
  dialog.append(el('p', {}, question), el('div', { className: 'buttons' }, ...answers));
  document.querySelector('main')?.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}
