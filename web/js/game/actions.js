/** What a player can do besides moving. */

/** @import { LiveGame } from '../api/live-game.js' */
/** @import { Game } from '../api/types.js' */
/** @import { Panel } from './page.js' */
import { isBetweenTwoPeople, isPlayer, isSharedScreen } from '../api/seats.js';
import { HOME, openGame } from '../routes.js';
import { text } from '../text/index.js';
import { confirmAction } from '../ui/confirm.js';
import { button } from '../ui/controls.js';
import { el, setText } from '../ui/dom.js';
import { openRematch } from './rematch.js';

/**
 * @param {Game} game
 * @param {LiveGame} live
 * @returns {Panel}
 */
export function actionsPanel(game, live) {
  const takeback = button(text.takeback, () => live.act('takeback'));
  const draw = button(isSharedScreen(game) ? text.agreeDraw : text.offerDraw, async () => {
    if (!isSharedScreen(game) || (await confirmAction(text.confirmDraw, text.agreeDraw))) await live.act('draw');
  });
  const resign = button(text.resign, async () => {
    if (await confirmAction(text.confirmResign, text.resign)) await live.act('resign');
  });
  const rematch = button('', goToNextGame, 'primary');
  const home = el('a', { className: 'button', href: HOME }, text.backHome);

  async function goToNextGame() {
    if (isPlayer(game)) await openRematch(game);
    else if (game.rematch_id) openGame({ id: game.rematch_id });
  }

  /** @param {Game} latest */
  function update(latest) {
    game = latest;
    const isPlaying = game.status === 'playing' && isPlayer(game);
    const couldRematch = game.result !== null && game.started_at !== null && isPlayer(game);
    takeback.hidden = !isPlaying || game.players.length < 2;
    takeback.disabled = game.move_count === 0;
    draw.hidden = !isPlaying || !isBetweenTwoPeople(game);
    resign.hidden = !isPlaying;
    rematch.hidden = !couldRematch && !game.rematch_id;
    home.hidden = !game.result;
    setText(rematch, rematchLabel(game));
  }

  return { element: el('div', { className: 'actions' }, takeback, draw, resign, rematch, home), update };
}

/** @param {Game} game */
function rematchLabel(game) {
  if (game.rematch_id) return game.you && isBetweenTwoPeople(game) ? text.acceptRematch : text.goToRematch;
  return game.players.length > 1 ? text.rematch : text.playAgain;
}
