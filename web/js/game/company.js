/** What a player's live list adds to a game against a person: their presence, their chat and their wish for a rematch. */

/** @import { ChatMessage, Game, ListMessage, Summary } from '../api/types.js' */
import { readChat } from '../api/games.js';
import { followList } from '../api/live-list.js';
import { isDuel } from '../api/seats.js';
import { tokenFor } from '../profile.js';

export class Company {
  /** The opponent's. @type {'here' | 'away' | ''} */
  presence = '';
  /** @type {ChatMessage[]} */
  chat = [];
  /** The player's games, among which a rematch will be. @type {Map<string, Summary>} */
  games = new Map();
  #isFollowing = false;
  #signal;
  #onChange;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(signal, onChange) {
    this.#signal = signal;
    this.#onChange = onChange;
  }

  /**
   * Begins once the player has a seat. Following the list is also what makes them present.
   * @param {Game} game
   */
  follow(game) {
    if (this.#isFollowing || !game.you || !isDuel(game)) return;
    this.#isFollowing = true;
    followList({ query: { mine: 'true' }, token: tokenFor(game.id) }, this.#signal, (message) => {
      this.#receive(message, game);
      this.#onChange();
    });
  }

  /** @param {{id: string}} game */
  async catchUpOnChat({ id }) {
    const missed = await readChat(id, this.chat.length);
    for (const message of missed) this.chat[message.number - 1] = message;
    this.#onChange();
  }

  /**
   * @param {ListMessage} message
   * @param {Game} game
   */
  #receive(message, game) {
    if (message.type === 'snapshot') this.games = new Map(message.games.map((listed) => [listed.id, listed]));
    if (message.type === 'game') this.games.set(message.game.id, message.game);
    if (message.type === 'presence' && message.id === game.id) this.presence = message.present ? 'here' : 'away';
    const mayHaveChat = message.type === 'snapshot' || (message.type === 'chat' && message.id === game.id);
    // A failure shows as being offline, and the next snapshot tries again.
    if (game.chat && mayHaveChat) this.catchUpOnChat(game).catch(() => {});
  }
}
