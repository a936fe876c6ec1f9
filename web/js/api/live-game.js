/** Keeps one game up to date through replies, the stream, lost connections and server restarts. */

/** @import { Game, GameEvent } from './types.js' */
import { pause } from '../timers.js';
import { applyEvent } from './events.js';
import { act, readGame, waitForChange } from './games.js';
import { isRefusal } from './http.js';
import { isDuel } from './seats.js';
import { setServerTime } from './server-time.js';
import { keepFollowing, readStream } from './stream.js';

const HIDDEN_POLL_MS = 3000;

export class LiveGame {
  /** @type {Game | undefined} */
  #game;
  /** The public id of the player at this screen, whose seat swap2 may change. @type {string | null | undefined} */
  #player;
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
  follow() {
    return keepFollowing(this.#signal, async (signal) => {
      const game = this.#adopt(await readGame(this.#id, signal));
      // Only a rematch between two people can be declined, and asked for again.
      if (game.rematch_id && !isDuel(game)) return true;
      if (document.hidden) {
        // A browser allows six connections to a host, so only tabs in view may hold one.
        await pause(HIDDEN_POLL_MS, signal);
      } else if (game.result) {
        // Streams close at the end, before any rematch.
        this.#adopt(await waitForChange(game, signal));
      } else {
        const path = `/v1/games/${game.id}/stream?after=${game.version}`;
        for await (const event of readStream(path, { signal })) this.#receive(event);
      }
    });
  }

  /**
   * An action on the game as it is on screen now. It is refused if the game has moved on by the time that it arrives.
   * @param {string} route
   * @param {object} [body]
   */
  act(route, body) {
    return this.send(route, { ...body, version: this.#game?.version });
  }

  /**
   * As `act`, but an offer that slips in ahead of it does not count as moving on.
   * @param {'moves' | 'choose'} route
   * @param {object} body
   */
  async play(route, body) {
    const seen = this.#game;
    try {
      await this.act(route, body);
    } catch (error) {
      if (!isRefusal(error, 'version_conflict')) throw error;
      const game = this.#adopt(await readGame(this.#id));
      if (positionOf(game) !== positionOf(seen)) throw error;
      await this.act(route, body);
    }
  }

  /**
   * An action that means the same at any version. It is sent once the one before it is answered.
   * @param {string} route
   * @param {object} [body]
   * @param {'POST' | 'DELETE'} [method]
   */
  send(route, body, method) {
    const reply = this.#lastAction.then(async () => {
      const game = await act(this.#id, route, body, method);
      this.#adopt(game);
      return game;
    });
    this.#lastAction = reply.catch(() => {});
    return reply;
  }

  /** Resolves once no action is on its way, counting those that are sent meanwhile. */
  async allAnswered() {
    let awaited;
    while (awaited !== this.#lastAction) {
      awaited = this.#lastAction;
      await awaited;
    }
  }

  /** @param {GameEvent | { type: 'snapshot', version: number, game: Game }} event */
  #receive(event) {
    // A snapshot means that the server's database went back to an earlier state, so what we knew no longer counts.
    if ('game' in event) this.#show(event.game);
    // The reply to our own action may have brought this version already.
    else if (this.#game?.version === event.version - 1) this.#show(applyEvent(this.#game, event));
  }

  /** @param {Game} game */
  #adopt(game) {
    setServerTime(game.now);
    this.#player ??= game.players.find((player) => player.seat === game.you)?.id;
    // The stream may be ahead of a reply.
    return this.#show(this.#game && this.#game.version > game.version ? this.#game : game);
  }

  /** @param {Game} game */
  #show(game) {
    const you = game.players.find((player) => this.#player && player.id === this.#player)?.seat;
    this.#game = { ...game, you };
    if (!this.#signal.aborted) this.#onChange(this.#game);
    return this.#game;
  }
}

/** @param {Game | undefined} game */
function positionOf(game) {
  return JSON.stringify([game?.board, game?.turn, game?.kind === 'omok' && game.opening]);
}
