/** Keeps a press from landing on something that the player has not yet seen. */

import { el } from './dom.js';

/** About as long as it takes to notice a change, and the most that a double click takes. */
const REACTION_MS = 450;

/** After a press on a button or a link, a second one in the same place does nothing, whatever is there by then. */
export function absorbSecondPresses() {
  addEventListener('click', ({ target, detail, clientX, clientY }) => {
    const isByPointer = detail > 0;
    if (!isByPointer || !(target instanceof Element) || !target.closest('a, button:not(.repeats)')) return;
    const shield = el('div', { className: 'shield', onmousedown: (event) => event.preventDefault() });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(shield);
    setTimeout(() => shield.remove(), REACTION_MS);
  });
}

/**
 * For something that has just appeared or changed by itself: it takes no press that was already on its way.
 * @param {HTMLElement} element
 */
export function settle(element) {
  clearTimeout(Number(element.dataset.settling));
  element.dataset.settling = String(setTimeout(() => delete element.dataset.settling, REACTION_MS));
}
