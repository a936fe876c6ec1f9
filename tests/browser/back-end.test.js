import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openHall } from './support/hall.js';

const KEY = 'api-key-0123456789abcdefgh';
const SEAT = 'seat-token-0123456789abcdef';
const hall = openHall('--api-key', KEY, '--require-api-key');

test('a server that needs a key says so, and a seat link plays without changing who the browser is', async (t) => {
  const ann = await hall.visitor(t);
  const token = () => ann.page.evaluate(() => localStorage.getItem('gridhall.token'));
  await ann.sees('Games here are by invitation.');
  await ann.stopsSeeing('Play the bot');
  const own = await token();
  const options = { kind: 'tictactoe', mode: 'online', players: [{ token: SEAT }, { bot: 1 }] };
  const game = await hall.server.post('/v1/games', options, { 'X-Api-Key': KEY });

  await ann.open(`/#/game/${game.id}?token=${SEAT}`);
  await ann.page.reload();
  await ann.sees('Your turn');
  await ann.play('b2');

  assert.equal(await token(), own);
  assert.ok(!ann.page.url().includes(SEAT));
});
