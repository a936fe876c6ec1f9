/** @import { Game } from '../api/types.js' */
/** @import { Panel } from './page.js' */
import { el } from '../ui/dom.js';

/**
 * A card that asks something of the player. It is rebuilt only when its subject changes, so typing and focus survive.
 * @param {(game: Game) => string | null} subjectOf `null` when there is nothing to ask.
 * @param {(game: Game) => HTMLElement[]} contentOf
 * @returns {Panel}
 */
export function prompt(subjectOf, contentOf) {
  const element = el('div', { className: 'card prompt', ariaLive: 'polite' });
  /** @type {string | null} */
  let shown = null;

  /** @param {Game} game */
  function update(game) {
    const subject = subjectOf(game);
    if (subject !== shown) element.replaceChildren(...(subject ? contentOf(game) : []));
    shown = subject;
  }

  return { element, update };
}
