/** A card for each kind of game: its buttons start one at once, with the options folded away. */

/** @import { Game, Kind, Seat } from '../api/types.js' */
/** @import { OptionGroup } from './options.js' */
import { createGame, findMatch } from '../api/games.js';
import { playerName } from '../profile.js';
import { openGame } from '../routes.js';
import { text } from '../text/index.js';
import { button } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import * as options from './options.js';

export function omokCard() {
  return twoPlayerCard('omok', options.omokOptions(), () => 'white');
}

export function tictactoeCard() {
  return twoPlayerCard('tictactoe', options.tictactoeOptions(), ({ first }) => (first === 'x' ? 'o' : 'x'));
}

export function minesweeperCard() {
  const groups = [options.noGuessOption(), options.expiryOption()];
  const size = options.fieldSizeOptions();
  // Online, so that its link lets others watch but not click.
  const create = (/** @type {object} */ board) =>
    createGame({ kind: 'minesweeper', mode: 'online', players: [{ name: playerName() }], ...readAll(groups), ...board });

  const levels = Object.entries(text.levels).map(([level, label]) => startButton(label, () => create({ level })));
  const custom = startButton(text.playCustom, () => create(size.read()));
  custom.classList.add('wide');
  return card('minesweeper', levels, [...groups, size].flatMap(({ fields }) => fields).concat(custom));
}

/**
 * @param {Kind} kind
 * @param {OptionGroup} settings
 * @param {(settings: {first?: string}) => Seat} secondSeat
 */
function twoPlayerCard(kind, settings, secondSeat) {
  const groups = [settings, options.clockOption(), options.expiryOption()];
  const opponent = options.opponentOptions();

  /**
   * @param {object} other
   * @param {object} access
   */
  function create(other, access) {
    const players = [{ name: playerName() }, other];
    if (!opponent.read().movesFirst) players.reverse();
    return createGame({ kind, players, ...readAll(groups), ...access });
  }

  function invite() {
    const { listed, movesFirst } = opponent.read();
    return create({}, { mode: 'online', public: listed, seat: movesFirst ? undefined : secondSeat(settings.read()) });
  }

  const starts = [
    startButton(text.playBot, () => create({ bot: opponent.read().bot }, { mode: 'online' })),
    startButton(text.inviteFriend, invite),
    startButton(text.quickMatch, () => findMatch({ kind, ...readAll(groups), name: playerName() })),
    startButton(text.playHere, () => create({ name: opponent.read().otherName }, { mode: 'local' })),
  ];
  return card(kind, starts, [...groups, opponent].flatMap(({ fields }) => fields));
}

/** @param {OptionGroup[]} groups */
function readAll(groups) {
  return Object.assign({}, ...groups.map((group) => group.read()));
}

/**
 * @param {string} label
 * @param {() => Promise<Game>} start
 */
function startButton(label, start) {
  return button(label, async () => openGame(await start()));
}

/**
 * @param {Kind} kind
 * @param {HTMLElement[]} starts
 * @param {HTMLElement[]} fields
 */
function card(kind, starts, fields) {
  const title = el('div', {}, el('h2', {}, text.kinds[kind]), el('p', { className: 'muted' }, text.blurbs[kind]));
  starts[0].classList.add('primary');
  return el(
    'section',
    { className: 'card start-card', ariaLabel: text.kinds[kind] },
    el('header', {}, el('img', { src: `/app/img/${kind}.svg`, alt: '' }), title),
    el('div', { className: 'starts' }, ...starts),
    el('details', {}, el('summary', {}, text.options), el('div', { className: 'options' }, ...fields)),
  );
}
