/** How boards are labelled, and being the same player on another device. */

/** @import { Route } from '../routes.js' */
import { isToken, ownToken, replaceOwnToken } from '../profile.js';
import { HOME, SETTINGS, showAddress, tokenLink } from '../routes.js';
import { text } from '../text/index.js';
import { button, checkboxField, rememberedCheckbox } from '../ui/controls.js';
import { copyLink } from '../ui/copy-link.js';
import { ask } from '../ui/dialog.js';
import { el } from '../ui/dom.js';
import { showColumn } from '../ui/frame.js';
import { showNotice } from '../ui/notices.js';

/**
 * @param {HTMLElement} main
 * @param {Route} route
 */
export async function showSettings(main, { token }) {
  // It is a secret, so it is not on screen until it is asked for.
  const reveal = button(text.device.showLink, () => reveal.replaceWith(copyLink(text.device.link, tokenLink(ownToken()))));
  showColumn(
    main,
    text.settings,
    el('div', { className: 'card' }, checkboxField(text.rowsFromBottom, rememberedCheckbox('rowsFromBottom'))),
    el('div', { className: 'card stack' }, el('h2', {}, text.device.title), el('p', {}, text.device.how), reveal),
  );

  showAddress(SETTINGS);
  if (!token || token === ownToken()) return;
  if (!isToken(token)) return showNotice(text.device.badLink);
  if ((await ask(text.device.question, [text.device.yes], { no: text.cancel, note: text.device.warning })) === null) return;
  replaceOwnToken(token);
  location.replace(HOME);
}
