/** Turns a game's fields into words. */

/** @import { Point, Result, Seat, Summary } from '../api/types.js' */
import { keepsOwnSeat, ownSeat } from '../api/seats.js';
import { text } from './index.js';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/**
 * For the API's open sets, where a newer server may send a word that we do not know.
 * @param {Record<string, string>} words
 * @param {string} key
 * @returns {string | undefined}
 */
export function lookUp(words, key) {
  return words[key];
}

/**
 * As in a spreadsheet: a to z, then aa.
 * @param {number} x
 * @returns {string}
 */
export function columnName(x) {
  return x === 0 ? '' : columnName(Math.floor((x - 1) / LETTERS.length)) + LETTERS[(x - 1) % LETTERS.length];
}

/** @param {Point} point */
export function cellName({ x, y }) {
  return `${columnName(x)}${y}`;
}

/**
 * 4:07, or 1:04:07.
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, '0')).join(':');
}

/**
 * Only a certainty is shown as 0 or 100.
 * @param {number} probability
 */
export function percent(probability) {
  return Number.isInteger(probability) ? probability * 100 : Math.min(99, Math.max(1, Math.round(probability * 100)));
}

/**
 * @param {Summary} game
 * @param {Seat} seat
 */
export function nameOf(game, seat) {
  const player = game.players.find((candidate) => candidate.seat === seat);
  return player?.name ?? (player?.bot ? text.bot(player.bot) : text.seats[seat]);
}

/** @param {Summary} game */
export function settingsLine(game) {
  const parts = [`${game.width}×${game.height}`];
  if (game.kind === 'omok') parts.push(text.rules[game.settings.rule]);
  if (game.kind === 'minesweeper') parts.push(text.mineCount(game.settings.mines));
  if (game.kind === 'minesweeper' && game.settings.no_guess) parts.push(text.noGuess);
  if (game.time_control) {
    const { initial_seconds, increment_seconds } = game.time_control;
    parts.push(text.timeControl(Number((initial_seconds / 60).toFixed(2)), increment_seconds));
  }
  return parts.join(' · ');
}

/**
 * Whose turn it is, or how the game ended.
 * @param {Summary} game
 */
export function headline(game) {
  if (game.result) return verdict(game, game.result);
  if (!game.turn) return keepsOwnSeat(game) ? text.rematch : text.waiting;
  const isOwn = game.turn === ownSeat(game);
  if (game.kind === 'minesweeper') return isOwn ? text.sweeping : text.isPlaying(nameOf(game, game.turn));
  return isOwn ? text.yourTurn : text.toMove(nameOf(game, game.turn));
}

/**
 * @param {Summary} game
 * @param {Result} result
 */
function verdict(game, { outcome, winner, reason, elapsed_ms }) {
  if (reason === 'cleared') return text.cleared(((elapsed_ms ?? 0) / 1000).toFixed(1));
  if (reason === 'expired') return text.expired;
  if (winner) return winner === ownSeat(game) ? text.youWin : text.wins(nameOf(game, winner));
  return outcome === 'draw' ? text.draw : text.gameOver;
}

/**
 * The latest move, or why the game ended.
 * @param {Summary} game
 */
export function latestNews(game) {
  if (game.result) {
    const stats = game.kind === 'minesweeper' && game.stats?.bbbv && text.stats(game.stats.bbbv, game.stats.clicks);
    return [lookUp(text.reasons, game.result.reason), stats].filter(Boolean).join(' · ');
  }
  if (!game.last_move) return '';
  const cell = cellName(game.last_move);
  return game.players.length > 1 ? text.played(nameOf(game, game.last_move.seat), cell) : text.lastMove(cell);
}
