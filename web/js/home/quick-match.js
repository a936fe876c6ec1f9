import { waitForMatch } from '../api/games.js';
import { Unreachable } from '../api/http.js';
import { text } from '../text/index.js';
import { pause } from '../timers.js';
import { ask } from '../ui/dialog.js';

const RETRY_MS = 1000;

/**
 * Waits for an opponent for as long as its dialog is open, so nobody is ever paired with a player who has left.
 * @param {object} options
 * @param {AbortSignal} page
 */
export async function quickMatch(options, page) {
  if (page.aborted) return null;
  const search = new AbortController();
  const signal = AbortSignal.any([page, search.signal]);
  ask(text.searching, [], { no: text.cancel, note: text.searchingNote, signal }).then(() => search.abort());
  try {
    while (!signal.aborted) {
      const game = await waitForMatch(options, signal).catch((error) => {
        if (error instanceof Unreachable) return pause(RETRY_MS, signal);
        throw error;
      });
      if (game) return game;
    }
    return null;
  } finally {
    search.abort();
  }
}
