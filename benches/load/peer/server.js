/** Serves freestyle omok on 15×15 from memory, on a free loopback port, and prints its URL. */

/** @import { Game } from 'boardgame.io' */
/** @import { AddressInfo } from 'node:net' */
const { INVALID_MOVE } = require('boardgame.io/core');
const { Origins, Server } = require('boardgame.io/server');

const SIDE = 15;
/** Across, down and both diagonals. */
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [-1, 1]];

/** @typedef {{owners: (string | null)[], last: number | null}} Board */

/** @type {Game<Board>} */
const omok = {
  name: 'omok',
  // Otherwise each update would carry the positions before it.
  disableUndo: true,
  setup: () => ({ owners: Array.from({ length: SIDE * SIDE }, () => null), last: null }),
  turn: { maxMoves: 1 },
  moves: {
    play({ G: board, playerID }, /** @type {number} */ index) {
      if (board.owners[index] !== null) return INVALID_MOVE;
      board.owners[index] = playerID;
      board.last = index;
    },
  },
  endIf({ G: { owners, last }, ctx }) {
    if (last === null) return;
    if (DIRECTIONS.some((direction) => lineLength(owners, last, direction) >= 5)) return { winner: owners[last] };
    if (ctx.turn >= SIDE * SIDE && !owners.includes(null)) return { draw: true };
  },
};

/**
 * @param {Board['owners']} owners
 * @param {number} index
 * @param {number[]} direction
 */
function lineLength(owners, index, [dx, dy]) {
  let length = 1;
  for (const sign of [1, -1]) {
    for (let step = sign; ; step += sign) {
      const x = (index % SIDE) + step * dx;
      if (x < 0 || x >= SIDE || owners[index + step * (dy * SIDE + dx)] !== owners[index]) break;
      length += 1;
    }
  }
  return length;
}

// boardgame.io hands `port` to Node's `listen`, which also takes a host this way.
const port = /** @type {any} */ ({ host: '127.0.0.1', port: 0 });
Server({ games: [omok], origins: [Origins.LOCALHOST] })
  .run({ port })
  .then(({ appServer }) => {
    console.log(`listening on http://127.0.0.1:${/** @type {AddressInfo} */ (appServer.address()).port}`);
  });
