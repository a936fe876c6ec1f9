/** One request to the server: the token goes out, and JSON or an error comes back. */

import { token } from '../profile.js';

/** Longer than any wait that this app asks the server for. */
const TIMEOUT_MS = 35_000;

/** The server said no. */
export class Refusal extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class Unreachable extends Error {}

/** @type {(reachable: boolean) => void} */
let reportReachability = () => {};

/** @param {typeof reportReachability} listener */
export function onReachability(listener) {
  reportReachability = listener;
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.code === code;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, headers?: Record<string, string>, signal?: AbortSignal}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, headers, signal } = {}) {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  let response, json;
  try {
    response = await fetch(path, {
      method,
      headers: { Authorization: `Bearer ${token()}`, ...headers },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    // A proxy's error page is not JSON, and so also counts as no answer.
    json = response.status === 204 ? null : await response.json();
  } catch (cause) {
    if (!signal?.aborted) reportReachability(false);
    throw new Unreachable(`${method} ${path}`, { cause });
  }
  reportReachability(true);
  if (!response.ok) throw new Refusal(json);
  return json;
}
