/** @import { Game } from '../api/types.js' */
/** @import { Panel } from './page.js' */
import { awaitsYou, isPlayer } from '../api/seats.js';
import { headline, latestNews, settingsLine } from '../text/describe.js';
import { text } from '../text/index.js';
import { repeat, TICK_MS } from '../timers.js';
import { el, setText } from '../ui/dom.js';
import { msUntilEnd, showTime } from './time-left.js';

/**
 * What game this is, how it stands and the time left. It stays in view as the page scrolls.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Panel}
 */
export function statusPanel(game, signal) {
  const title = el('h1', {}, `${text.kinds[game.kind]} · ${settingsLine(game)}`);
  const state = el('p', { className: 'headline' });
  const news = el('p', { className: 'news muted' });
  const time = el('span', { className: 'time', role: 'timer', ariaLabel: text.timeLeft });
  const caption = el('small', { className: 'muted', ariaHidden: 'true' }, text.timeLeft);
  const countdown = el('p', { className: 'countdown' }, caption, time);
  const element = el('div', { className: 'card status' }, title, el('div', { role: 'status' }, state, news), countdown);
  const tick = () => showTime(time, msUntilEnd(game));

  /** @param {Game} latest */
  function update(latest) {
    game = latest;
    const isWatching = !isPlayer(game) && game.status === 'playing';
    setText(state, headline(game));
    setText(news, [isWatching && text.watching, latestNews(game)].filter(Boolean).join(' · '));
    element.classList.toggle('urgent', awaitsYou(game));
    countdown.hidden = game.result !== null;
    tick();
  }

  repeat(TICK_MS, signal, tick);
  return { element, update };
}
