/** Server-Sent Events, read with `fetch`, since `EventSource` cannot send a token. */

import { pause } from '../timers.js';
import { exchange, isRefusal, Refusal, Unreachable } from './http.js';
import { noteOutcome } from './link.js';
import { setServerTime } from './server-time.js';

/** The server pings every 15 s, so a stream this quiet is dead. */
const SILENCE_MS = 18_000;
const RECONNECT_MS = 1000;

/**
 * Yields each message's data until the stream ends, for whatever reason.
 * @param {string} path
 * @param {{token?: string, signal: AbortSignal}} options
 * @returns {AsyncGenerator<any>}
 */
export async function* readStream(path, options) {
  const body = await exchange('GET', path, options, (response) => response.body);
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const close = () => reader.cancel().catch(() => {});
  const giveUp = () => {
    noteOutcome(false);
    close();
  };
  let unread = '';
  try {
    for (;;) {
      const watchdog = setTimeout(giveUp, SILENCE_MS);
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      clearTimeout(watchdog);
      if (value === undefined) return;
      const blocks = (unread + value).split('\n\n');
      unread = blocks.pop() ?? '';
      yield* blocks.flatMap(messagesIn);
    }
  } finally {
    close();
  }
}

/** @param {string} block */
function messagesIn(block) {
  const lines = block.split('\n');
  const messages = lines.filter((line) => line.startsWith('data:')).map((line) => JSON.parse(line.slice('data:'.length)));
  if (!lines.includes('event: ping')) return messages;
  setServerTime(messages[0].now);
  return [];
}

/**
 * Calls `follow` again and again, and afresh when the tab is hidden or shown or the network changes. It ends when
 * `follow` returns `true`, and rejects if the game is gone.
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<boolean | void>} follow
 */
export async function keepFollowing(signal, follow) {
  while (!signal.aborted) {
    const attempt = new AbortController();
    const current = AbortSignal.any([signal, attempt.signal]);
    for (const type of ['visibilitychange', 'online', 'offline']) {
      addEventListener(type, () => attempt.abort(), { signal: current });
    }
    try {
      const pace = pause(RECONNECT_MS, current);
      if (await follow(current).catch(ignorePassingFault)) return;
      await pace;
    } finally {
      attempt.abort();
    }
  }
}

/** @param {unknown} error */
function ignorePassingFault(error) {
  const mayPass = error instanceof Unreachable || error instanceof Refusal;
  if (!mayPass || isRefusal(error, 'game_not_found')) throw error;
}
