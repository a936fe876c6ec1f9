/** Before a game starts: the host invites, and the guest joins. */

/** @import { LiveGame } from '../api/live-game.js' */
/** @import { Game } from '../api/types.js' */
import { deleteGame } from '../api/games.js';
import { keepsOwnSeat } from '../api/seats.js';
import { playerName } from '../profile.js';
import { gameLink, HOME } from '../routes.js';
import { text } from '../text/index.js';
import { button, ownNameField } from '../ui/controls.js';
import { copyLink } from '../ui/copy-link.js';
import { el } from '../ui/dom.js';
import { prompt } from './prompt.js';

/**
 * @param {LiveGame} live
 * @param {string | undefined} invite From the link that opened this page.
 */
export function seatingPanel(live, invite) {
  /** @param {Game} game */
  function roleIn(game) {
    if (game.status !== 'waiting') return null;
    if (keepsOwnSeat(game)) return 'challenged';
    if (game.you) return game.invite || game.public ? 'host' : 'challenger';
    return invite || game.public ? 'guest' : null;
  }

  /** @param {Game} game */
  async function join({ id }) {
    await live.act('join', { name: playerName(), invite });
    history.replaceState(null, '', gameLink(id));
  }

  /** @param {Game} game */
  async function cancel({ id }) {
    await deleteGame(id);
    location.replace(HOME);
  }

  return prompt(roleIn, (game) => {
    switch (roleIn(game)) {
      case 'host':
        return [
          ...(game.public ? [el('p', {}, text.listed)] : []),
          copyLink(text.inviteLink, gameLink(game.id, game.invite)),
          button(text.cancelGame, () => cancel(game)),
        ];
      case 'guest':
        return [el('p', {}, text.seatIsOpen), ownNameField(), button(text.join, () => join(game), 'primary')];
      case 'challenged':
        return [el('p', {}, text.rematchOffered), button(text.acceptRematch, () => join(game), 'primary')];
      default:
        return [el('p', {}, text.rematchAsked)];
    }
  });
}
