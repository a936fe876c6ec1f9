/**
 * Does to the peer what `../players.rs` does to gridhall.
 *
 * `node players.js URL play PLAYERS WARM_UP_MS MEASURED_MS` prints moves a second and the p99 in milliseconds.
 * `node players.js URL create GAMES` leaves so many games open.
 */

const { once } = require('node:events');
const http = require('node:http');
const { json } = require('node:stream/consumers');
const { setTimeout: pause } = require('node:timers/promises');
const { io } = require('socket.io-client');

const CELLS = 225;
const SEATS = ['0', '1'];
const CREATORS = 16;

const [url, task, ...words] = process.argv.slice(2);
const [count, warmUpMs, measuredMs] = words.map(Number);

/**
 * Not by `fetch`, which would take more of the cores that it shares with the server.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>}
 */
async function post(path, body) {
  const request = http.request(`${url}/games/omok/${path}`, { method: 'POST', headers: { 'content-type': 'application/json' } });
  const [response] = await once(request.end(JSON.stringify(body)), 'response');
  if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}`);
  return json(response);
}

async function createGame() {
  const { matchID: id } = await post('create', { numPlayers: SEATS.length });
  /** @type {Record<string, string>} */
  const secrets = {};
  for (const seat of SEATS) secrets[seat] = (await post(`${id}/join`, { playerID: seat, playerName: seat })).playerCredentials;
  return { id, secrets };
}

/**
 * One socket holds both seats, so the peer sends each update only once.
 * @param {(ms: number) => void} onAnswer
 */
async function play(onAnswer) {
  const socket = io(`${url}/omok`, { transports: ['websocket'], forceNew: true });
  /** @type {(type: string) => Promise<any>} */
  const hear = (type) => new Promise((resolve) => socket.once(type, (_id, message) => resolve(message)));
  for (;;) {
    const { id, secrets } = await createGame();
    // The second comes once the peer has stored that this player is connected.
    const greetings = Promise.all([hear('sync'), hear('matchData')]);
    socket.emit('sync', id, SEATS[0], secrets[SEATS[0]], SEATS.length);
    let { state } = (await greetings)[0];
    const empty = [...Array(CELLS).keys()];
    while (!state.ctx.gameover) {
      const index = empty.splice(Math.floor(Math.random() * empty.length), 1)[0];
      const seat = state.ctx.currentPlayer;
      const move = { type: 'play', args: [index], playerID: seat, credentials: secrets[seat] };
      const began = performance.now();
      socket.emit('update', { type: 'MAKE_MOVE', payload: move }, state._stateID, id, seat);
      state = await hear('update');
      if (state.G.last !== index) throw new Error('a move was not played');
      onAnswer(performance.now() - began);
    }
  }
}

async function measure() {
  /** @type {number[]} */
  let latencies = [];
  for (let player = 0; player < count; player++) play((ms) => latencies.push(ms));
  await pause(warmUpMs);
  latencies = [];
  const began = performance.now();
  await pause(measuredMs);
  const movesPerSecond = (1000 * latencies.length) / (performance.now() - began);
  latencies.sort((a, b) => a - b);
  console.log(movesPerSecond, latencies[Math.floor(latencies.length * 0.99)]);
}

async function fill() {
  const share = async (/** @type {number} */ first) => {
    for (let game = first; game < count; game += CREATORS) await createGame();
  };
  await Promise.all([...Array(CREATORS).keys()].map(share));
}

(task === 'play' ? measure() : fill()).then(() => process.exit());
