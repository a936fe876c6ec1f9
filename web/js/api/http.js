/** One request to the server: a token goes out, and JSON or an error comes back. */

import { ownToken } from '../profile.js';
import { expectAnswer, noteOutcome } from './link.js';

/** An answer is overdue after the first, and given up for lost after the second. */
const OVERDUE_MS = 2500;
const TIMEOUT_MS = 10_000;

/**
 * @typedef {object} Options
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {string} [token] By default the player's own.
 * @property {number} [thinksMs] How long the server may rightly take.
 * @property {AbortSignal} [signal]
 */

/** The server said no. */
export class Refusal extends Error {
  /** @param {{code: string, detail?: string, field?: string}} problem */
  constructor({ code, detail, field }) {
    super(detail);
    this.code = code;
    this.field = field;
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class Unreachable extends Error {}

/**
 * @param {unknown} error
 * @param {...string} codes
 */
export function isRefusal(error, ...codes) {
  return error instanceof Refusal && codes.includes(error.code);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export function request(method, path, options) {
  return exchange(method, path, options, (response) => (response.status === 204 ? null : response.json()));
}

/**
 * The time limits end once `read` has finished, so it may hand on a body that is still arriving.
 * @template Answer
 * @param {string} method
 * @param {string} path
 * @param {Options | undefined} options
 * @param {(response: Response) => Answer} read
 * @returns {Promise<Awaited<Answer>>}
 */
export async function exchange(method, path, { body, headers, token = ownToken(), thinksMs = 0, signal } = {}, read) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), thinksMs + TIMEOUT_MS);
  const stopExpecting = expectAnswer(thinksMs + OVERDUE_MS);
  try {
    const response = await fetch(path, {
      method,
      headers: { Authorization: `Bearer ${token}`, ...headers },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal,
    });
    // A proxy's error page is not JSON, and so counts as no answer.
    if (!response.ok) throw new Refusal(await response.json());
    const answer = await read(response);
    noteOutcome(true);
    return answer;
  } catch (cause) {
    if (!signal?.aborted) noteOutcome(cause instanceof Refusal);
    throw cause instanceof Refusal ? cause : new Unreachable(`${method} ${path}`, { cause });
  } finally {
    clearTimeout(timer);
    stopExpecting();
  }
}
