/** Follows a player's games, and perhaps the lobby, through lost connections. */

/** @import { ListMessage } from './types.js' */
import { pause } from '../timers.js';
import { keepFollowing, readStream } from './stream.js';

/** Within the 10 s for which a player stays present. */
const HIDDEN_POLL_MS = 5000;

/**
 * @param {{query: Record<string, string>, token?: string}} list
 * @param {AbortSignal} signal
 * @param {(message: ListMessage) => void} onMessage Each connection begins with a snapshot.
 */
export function followList({ query, token }, signal, onMessage) {
  return keepFollowing(signal, async (attempt) => {
    for await (const message of readStream(`/v1/stream?${new URLSearchParams(query)}`, { token, signal: attempt })) {
      if (!attempt.aborted) onMessage(message);
      // A browser allows six connections to a host, so only tabs in view may hold one.
      if (document.hidden) break;
    }
    if (document.hidden) await pause(HIDDEN_POLL_MS, attempt);
  });
}
