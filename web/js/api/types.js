/** The API's JSON, as far as this app reads it. */

/**
 * @typedef {'omok' | 'tictactoe' | 'minesweeper'} Kind
 * @typedef {'black' | 'white' | 'o' | 'x' | 'player'} Seat
 * @typedef {'standard' | 'freestyle' | 'renju' | 'korean'} Rule
 * @typedef {'draw' | 'takeback'} OfferType
 * @typedef {{x: number, y: number}} Point Both count from 1, from the top left.
 * @typedef {{seat: Seat, name: string | null, bot: number | null, taken: boolean, id: string | null}} Player
 * @typedef {'place_three' | 'choose_or_place_two' | 'place_two' | 'choose'} OpeningStep
 * @typedef {'black' | 'white' | 'place_two'} Choice
 */

/**
 * @typedef {object} Result
 * @property {string} outcome
 * @property {Seat | null} winner
 * @property {string} reason
 * @property {number | null} elapsed_ms
 * @property {Point[]} cells
 */

/**
 * @typedef {object} Common
 * @property {string} id
 * @property {'local' | 'online'} mode
 * @property {boolean} public
 * @property {string | null} pool
 * @property {boolean} hints
 * @property {boolean} chat
 * @property {boolean} rated
 * @property {'fixed' | 'idle'} expiry
 * @property {number} ttl_seconds
 * @property {number | null} move_seconds
 * @property {number | null} first_move_seconds
 * @property {{initial_seconds: number, increment_seconds: number} | null} time_control
 * @property {'waiting' | 'playing' | 'finished' | 'expired'} status
 * @property {number} version
 * @property {number} width
 * @property {number} height
 * @property {Player[]} players
 * @property {Seat | null} turn
 * @property {number} move_count
 * @property {Partial<Record<Seat, number>> | null} clock Milliseconds left at `now`.
 * @property {{type: OfferType, seat: Seat} | null} offer
 * @property {string | null} rematch_id
 * @property {(Point & {seat: Seat}) | null} last_move
 * @property {Result | null} result
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} expires_at
 * @property {string | null} turn_ends_at
 * @property {string | null} ended_at
 * @property {string} now
 * @property {Seat} [you]
 * @property {string} [invite]
 * @property {{code: string}[]} [notes]
 * @property {{index: number, code: string}[]} [skipped]
 */

/**
 * @typedef {object} Omok
 * @property {'omok'} kind
 * @property {{size: number, rule: Rule}} settings
 * @property {{step: OpeningStep | null} | null} opening
 * @property {Point[]} forbidden
 */

/** @typedef {{kind: 'tictactoe'}} Tictactoe */

/**
 * @typedef {object} Minesweeper
 * @property {'minesweeper'} kind
 * @property {{mines: number, no_guess: boolean}} settings
 * @property {number} mines_left
 * @property {string | null} first_reveal_at
 * @property {{bbbv: number | null, clicks: number} | null} stats
 */

/**
 * @typedef {Common & (Omok | Tictactoe | Minesweeper)} Summary A game as lists give it.
 * @typedef {Summary & {board: string[]}} Game
 */

/**
 * @typedef {object} GameEvent
 * @property {number} version
 * @property {string} type
 * @property {string} time
 * @property {Seat | null} seat
 * @property {number} [x]
 * @property {number} [y]
 * @property {Choice} [choice]
 * @property {(Point & {text: string})[]} changes
 * @property {Partial<Game>} patch
 */

/**
 * @typedef {object} Hint
 * @property {number} x Not with `choice`.
 * @property {number} y
 * @property {string} reason
 * @property {Choice} [choice]
 * @property {number} [win_chance] Black's.
 * @property {number} [mine_probability]
 * @property {boolean} [exact]
 * @property {(number | null)[][]} [probabilities]
 */

/** @typedef {{number: number, seat: Seat, text: string}} ChatMessage */

/**
 * @typedef {{type: 'snapshot', games: Summary[]}
 *   | {type: 'game', game: Summary}
 *   | {type: 'gone', id: string}
 *   | {type: 'presence', id: string, present: boolean}
 *   | {type: 'chat', id: string, message: ChatMessage}} ListMessage
 */

/**
 * @typedef {object} Entry A place on a leaderboard.
 * @property {number} rank
 * @property {string} player
 * @property {string | null} name
 * @property {number} games
 * @property {number | null} [rating]
 * @property {number | null} [deviation]
 * @property {number | null} [best_ms]
 * @property {string | null} [game_id]
 */

export {};
