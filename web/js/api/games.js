/** The API's routes, a function each. */

/** @import { ChatMessage, Entry, Game, GameEvent, Hint, Summary } from './types.js' */
import { randomSecret, tokenFor } from '../profile.js';
import { pause } from '../timers.js';
import { request, Unreachable } from './http.js';

const RETRY_DELAYS_MS = [300, 1000];
/** A stall during a wait shows only once the wait is over. */
const WAIT_SECONDS = 15;
const HINT_MS = 15_000;

/**
 * @param {object} options
 * @returns {Promise<Game>}
 */
export function createGame(options) {
  return request('POST', '/v1/games', { body: options });
}

/**
 * The server withdraws the request as soon as nobody waits for its answer.
 * @param {object} options
 * @param {AbortSignal} signal
 * @returns {Promise<Game | null>} `null` if nobody came for a while.
 */
export function waitForMatch(options, signal) {
  return request('POST', `/v1/match?wait=${WAIT_SECONDS}`, { body: options, thinksMs: WAIT_SECONDS * 1000, signal });
}

/**
 * @param {Record<string, string>} filter
 * @param {string} [token]
 * @returns {Promise<Summary[]>}
 */
export async function listGames(filter, token) {
  return (await request('GET', `/v1/games?${new URLSearchParams(filter)}`, { token })).games;
}

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 * @returns {Promise<Game>}
 */
export function readGame(id, signal, token = tokenFor(id)) {
  return request('GET', `/v1/games/${id}`, { token, signal });
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
export function waitForChange({ id, version }, signal) {
  const options = { token: tokenFor(id), thinksMs: WAIT_SECONDS * 1000, signal };
  return request('GET', `/v1/games/${id}?after=${version}&wait=${WAIT_SECONDS}`, options);
}

/** @param {string} id */
export async function deleteGame(id) {
  await request('DELETE', `/v1/games/${id}`, { token: tokenFor(id) });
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
  const send = () => request(method, `/v1/games/${id}/${route}`, { body, headers, token: tokenFor(id) });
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
 * @param {{version: number, signal: AbortSignal}} [review] A position of an ended game.
 * @returns {Promise<Hint>}
 */
export function readHint(id, review) {
  const query = review ? `?version=${review.version}` : '';
  return request('GET', `/v1/games/${id}/hint${query}`, { token: tokenFor(id), thinksMs: HINT_MS, signal: review?.signal });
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

/**
 * @param {string} id
 * @param {number} after
 * @returns {Promise<ChatMessage[]>}
 */
export async function readChat(id, after) {
  return (await request('GET', `/v1/games/${id}/chat?after=${after}`, { token: tokenFor(id) })).messages;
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
 * @param {Record<string, string>} options
 * @returns {Promise<Game>}
 */
export function importRecord(format, file, options) {
  return request('POST', `/v1/import/${format}?${new URLSearchParams(options)}`, { body: file });
}

/**
 * @param {string} name
 * @returns {Promise<{entries: Entry[], own: Entry | undefined}>}
 */
export async function readLeaderboard(name) {
  const [page, me] = await Promise.all([request('GET', `/v1/leaderboards/${name}`), request('GET', '/v1/me')]);
  return { entries: page.entries, own: me.leaderboards[name] };
}
