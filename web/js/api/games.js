/** The API's routes, a function each. */

/** @import { Game, GameEvent, Hint, Summary } from './types.js' */
import { randomSecret } from '../profile.js';
import { pause } from '../timers.js';
import { request, Unreachable } from './http.js';

const RETRY_DELAYS_MS = [300, 1000];
const WAIT_SECONDS = 25;

/**
 * @param {object} options
 * @returns {Promise<Game>}
 */
export function createGame(options) {
  return request('POST', '/v1/games', { body: options });
}

/**
 * @param {object} options
 * @returns {Promise<Game>}
 */
export function findMatch(options) {
  return request('POST', '/v1/match', { body: options });
}

/**
 * @param {Record<string, string>} filter
 * @returns {Promise<Summary[]>}
 */
export async function listGames(filter) {
  return (await request('GET', `/v1/games?${new URLSearchParams(filter)}`)).games;
}

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game>}
 */
export function readGame(id, signal) {
  return request('GET', `/v1/games/${id}`, { signal });
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function waitForChange({ id, version }, signal) {
  return request('GET', `/v1/games/${id}?after=${version}&wait=${WAIT_SECONDS}`, { signal });
}

/** @param {string} id */
export async function deleteGame(id) {
  await request('DELETE', `/v1/games/${id}`);
}

/**
 * Any action on a game. Its key makes it safe to send again when no answer comes.
 * @param {string} id
 * @param {string} route
 * @param {object} [body]
 * @param {'POST' | 'DELETE'} [method]
 * @returns {Promise<Game>}
 */
export async function act(id, route, body, method = 'POST') {
  const headers = { 'Idempotency-Key': randomSecret() };
  const send = () => request(method, `/v1/games/${id}/${route}`, { body, headers });
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await pause(delay);
    }
  }
  return send();
}

/**
 * @param {string} id
 * @returns {Promise<Hint>}
 */
export function readHint(id) {
  return request('GET', `/v1/games/${id}/hint`);
}

/**
 * @param {string} id
 * @returns {Promise<{start: Game, events: GameEvent[]}>}
 */
export async function readHistory(id) {
  const readPage = (/** @type {number} */ after) => request('GET', `/v1/games/${id}/events?after=${after}&limit=1000`);
  let page = await readPage(0);
  const { start, events } = page;
  while (page.next !== null) {
    page = await readPage(page.next);
    events.push(...page.events);
  }
  return { start, events };
}

/** @param {Game} game */
export function openStream({ id, version }) {
  return new EventSource(`/v1/games/${id}/stream?after=${version}`);
}

/**
 * @param {string} id
 * @param {string} format
 */
export function recordUrl(id, format) {
  return `/v1/games/${id}/record/${format}`;
}

/**
 * @param {string} format
 * @param {Blob} file
 * @returns {Promise<Game>}
 */
export function importRecord(format, file) {
  return request('POST', `/v1/import/${format}?expiry=idle`, { body: file });
}
