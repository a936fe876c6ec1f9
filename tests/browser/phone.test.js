import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openHall, PHONE } from './support/hall.js';

const hall = openHall();
const FIELD = { kind: 'minesweeper', layout: ['*...', '....', '...*'] };

const pageWidth = (player) => player.page.evaluate(() => document.documentElement.scrollWidth);

test('a 30×30 board fits, and the first tap zooms in and aims', async (t) => {
  const ann = await hall.visitorAt(t, { kind: 'omok' }, PHONE);
  const corner = await ann.cell('ad30').boundingBox();
  assert.ok(corner.x + corner.width <= PHONE.viewport.width);

  await ann.cell('t20').tap();
  await ann.seesCell('t20, empty, aimed at');
  assert.ok((await ann.cell('t20').boundingBox()).width >= 32);
  assert.equal(await pageWidth(ann), PHONE.viewport.width);

  await ann.cell('t20').tap();
  await ann.seesCell('t20, black, last move');

  await ann.cell('u20').tap();
  await ann.cell('u21').tap();
  await ann.button('Place at u21').tap();
  await ann.seesCell('u21, white, last move');
  await ann.seesCell('u20, empty');
});

test('a long press flags a cell and does not open it', async (t) => {
  const ann = await hall.visitorAt(t, FIELD, PHONE);
  const { x, y } = await ann.cell('a1').boundingBox();
  const screen = await ann.page.context().newCDPSession(ann.page);

  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + 10, y: y + 10 }] });
  await ann.seesCell('a1, flag');
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await ann.cell('b2').tap();

  await ann.seesBoard('F###', '#1##', '####');
});

test('in flag mode a tap flags', async (t) => {
  const ann = await hall.visitorAt(t, FIELD, PHONE);

  await ann.button('Tap to flag').tap();
  await ann.cell('a1').tap();

  await ann.seesBoard('F###', '####', '####');
});

test('the time left stays in view when the page scrolls', async (t) => {
  const ann = await hall.visitorAt(t, { kind: 'omok' }, { ...PHONE, viewport: { width: 360, height: 500 } });

  await ann.page.evaluate(() => scrollTo(0, document.body.scrollHeight));

  assert.ok((await ann.page.evaluate(() => scrollY)) > 100);
  assert.ok((await ann.page.getByLabel('Time left').boundingBox()).y >= 0);
});

test('the longest name widens neither a game nor the first page', async (t) => {
  const name = 'W'.repeat(40);
  const ann = await hall.visitorAt(t, { kind: 'tictactoe', players: [name, name] }, PHONE);
  assert.equal(await pageWidth(ann), PHONE.viewport.width);

  await ann.goHome();
  await ann.sees(name);
  assert.equal(await pageWidth(ann), PHONE.viewport.width);
});
