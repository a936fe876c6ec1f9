/** Loads a page's code. `index.html` names all that the first page needs, and the rest follows once that is shown. */

/** @import { Route } from './routes.js' */
import { showHome } from './home/page.js';
import { el } from './ui/dom.js';

/** @typedef {(main: HTMLElement, route: Route, signal: AbortSignal) => unknown} Page */

const GAME_STYLES = ['game', 'review', 'board', 'omok', 'tictactoe', 'minesweeper'];

/** @type {Promise<unknown> | undefined} */
let gameStyles;

/** @type {Record<string, () => Promise<Page>>} */
const LOADERS = {
  async game() {
    gameStyles ??= Promise.all(GAME_STYLES.map(loadStyle));
    const [{ showGame }] = await Promise.all([import('./game/page.js'), gameStyles]);
    return showGame;
  },
  leaderboards: async () => (await import('./pages/leaderboards.js')).showLeaderboards,
  records: async () => (await import('./pages/records.js')).showRecords,
  settings: async () => (await import('./pages/settings.js')).showSettings,
};

/**
 * @param {string} name
 * @returns {Promise<Page>}
 */
export async function loadPage(name) {
  return Object.hasOwn(LOADERS, name) ? LOADERS[name]() : showHome;
}

/** So that no click waits for code, and a tab that stays open through an upgrade keeps to one release. */
export function loadPagesAhead() {
  return Promise.allSettled(Object.keys(LOADERS).map(loadPage));
}

/** @param {string} name */
function loadStyle(name) {
  const href = new URL(`../css/${name}.css`, import.meta.url).href;
  return new Promise((onload, onerror) => document.head.append(el('link', { rel: 'stylesheet', href, onload, onerror })));
}
