/** Keeps one game up to date through replies, the stream, lost connections and server restarts. */

/** @import { Game, GameEvent } from './types.js' */
import { pause } from '../timers.js';
import { applyEvent } from './events.js';
import { act, openStream, readGame, waitForChange } from './games.js';
import { isRefusal, Refusal, Unreachable } from './http.js';
import { setServerTime } from './server-time.js';

const RECONNECT_MS = 1000;
const HIDDEN_POLL_MS = 3000;
/** The server pings every 15 s, so a stream this quiet is dead. */
const SILENCE_MS = 35_000;

export class LiveGame {
  /** @type {Game | undefined} */
  #game;
  /** @type {Promise<unknown>} */
  #lastAction = Promise.resolve();
  #id;
  #signal;
  #onChange;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   * @param {(game: Game) => void} onChange
   */
  constructor(id, signal, onChange) {
    this.#id = id;
    this.#signal = signal;
    this.#onChange = onChange;
  }

  /** Runs until the signal aborts or the game can change no more. Rejects if there is no such game. */
  async follow() {
    while (!this.#signal.aborted && !this.#game?.rematch_id) {
      const attempt = new AbortController();
      const signal = AbortSignal.any([this.#signal, attempt.signal]);
      for (const type of ['visibilitychange', 'online', 'offline']) {
        addEventListener(type, () => attempt.abort(), { signal });
      }
      try {
        await this.#followOnce(signal);
      } catch (error) {
        const mayPass = error instanceof Unreachable || error instanceof Refusal;
        if (!mayPass || isRefusal(error, 'game_not_found')) throw error;
        await pause(RECONNECT_MS, signal);
      }
      attempt.abort();
    }
  }

  /**
   * Sends an action once the one before it is answered, so fast clicks arrive in order.
   * @param {string} route
   * @param {object} [body]
   * @param {'POST' | 'DELETE'} [method]
   */
  act(route, body, method) {
    const reply = this.#lastAction.then(async () => this.#adopt(await act(this.#id, route, body, method)));
    this.#lastAction = reply.catch(() => {});
    return reply;
  }

  /** @param {AbortSignal} signal */
  async #followOnce(signal) {
    const game = this.#adopt(await readGame(this.#id, signal));
    if (game.rematch_id) return;
    if (document.hidden) {
      // A browser allows six connections to a host, so only tabs in view may hold one.
      await pause(HIDDEN_POLL_MS, signal);
    } else if (game.result) {
      // Streams close at the end, before any rematch.
      this.#adopt(await waitForChange(game, signal));
    } else {
      await this.#listen(game, signal);
      if (!this.#game?.result) await pause(RECONNECT_MS, signal);
    }
  }

  /**
   * Resolves when the stream ends, for whatever reason.
   * @param {Game} game
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  #listen(game, signal) {
    return new Promise((resolve) => {
      const stream = openStream(game);
      let watchdog = setTimeout(close, SILENCE_MS);
      stream.addEventListener('message', ({ data }) => this.#receive(JSON.parse(data)));
      stream.addEventListener('ping', ({ data }) => {
        setServerTime(JSON.parse(data).now);
        clearTimeout(watchdog);
        watchdog = setTimeout(close, SILENCE_MS);
      });
      stream.addEventListener('error', close);
      signal.addEventListener('abort', close);

      function close() {
        clearTimeout(watchdog);
        stream.close();
        resolve();
      }
    });
  }

  /** @param {GameEvent | { type: 'snapshot', version: number, game: Game }} event */
  #receive(event) {
    if ('game' in event) {
      // The server's database went back to an earlier state, so what we knew no longer counts.
      this.#show({ ...event.game, you: this.#game?.you });
      return;
    }
    // The reply to our own action may have brought this version already.
    if (this.#game?.version === event.version - 1) this.#show(applyEvent(this.#game, event));
  }

  /** @param {Game} game */
  #adopt(game) {
    setServerTime(game.now);
    const known = this.#game ?? game;
    // The stream may be ahead of a reply, but only a reply says which seat is ours.
    return this.#show(game.version >= known.version ? game : { ...known, you: game.you });
  }

  /** @param {Game} game */
  #show(game) {
    this.#game = game;
    if (!this.#signal.aborted) this.#onChange(game);
    return game;
  }
}
