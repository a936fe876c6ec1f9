import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openHall } from './support/hall.js';
import { eventually } from './support/visitor.js';

const hall = openHall();

test('two browsers play by an invite link while a third watches', async (t) => {
  const { ann, bob } = await hall.pair(t, 'Tic-tac-toe');
  const watcher = await hall.visitor(t);
  await watcher.open(await ann.link('Link for watchers'));

  await bob.cell('a1').click();
  await bob.sees('It is not your turn.');
  await watcher.cell('a1').click();
  await watcher.sees('You are watching this game.');

  for (const [player, cell] of [[ann, 'a1'], [bob, 'a2'], [ann, 'b1'], [bob, 'b2'], [ann, 'c1']]) {
    await player.sees('Your turn');
    await player.play(cell);
  }

  await ann.sees('You win');
  await bob.sees('Ann wins');
  await watcher.seesBoard('ooo', 'xx.', '...');
});

test('a host may choose to move second', async (t) => {
  const [ann, bob] = [await hall.visitor(t, { name: 'Ann' }), await hall.visitor(t, { name: 'Bob' })];
  await ann.start('Tic-tac-toe', 'Invite a friend', { 'First mark': 'x', 'You move': 'Second' });
  await bob.open(await ann.link('Send this link'));

  await bob.press('Join');
  await bob.sees('Your turn');
  await bob.play('a1');

  await ann.seesBoard('x..', '...', '...');
  await ann.sees('Bob played a1');
});

test('offers are made, declined and accepted', async (t) => {
  const { ann, bob } = await hall.pair(t, 'Tic-tac-toe');
  await ann.play('a1');

  await ann.press('Take back');
  await bob.sees('Ann asks to take a move back.');
  await bob.press('Accept');
  await ann.seesBoard('...', '...', '...');

  await ann.play('b2');
  await bob.sees('Ann played b2');
  await bob.press('Offer a draw');
  await ann.press('Decline');
  await bob.sees('Your offer was not accepted.');

  await ann.press('Offer a draw');
  await bob.press('Accept');
  await ann.sees('By agreement');
});

test('a rematch needs both players, and swaps their seats', async (t) => {
  const { ann, bob } = await hall.pair(t, 'Omok');
  await ann.resign();
  await bob.sees('You win');

  await ann.press('Rematch');
  await ann.sees('You have asked for a rematch.');
  await bob.press('Accept the rematch');

  await bob.sees('Your turn');
  await ann.sees('Bob to move');
});

test('a rematch can also be accepted from the list of games', async (t) => {
  const { ann, bob } = await hall.pair(t, 'Tic-tac-toe');
  await bob.resign();
  await bob.goHome();
  await ann.press('Rematch');

  await bob.region('Your games').getByRole('listitem').filter({ hasText: 'Rematch' }).getByRole('link').click();
  await bob.press('Accept the rematch');

  await ann.sees('Bob to move');
});

test("only the mover's clock runs", async (t) => {
  const { bob } = await hall.pair(t, 'Omok', { Clocks: '10 min + 5 s' });
  const clocks = () => bob.page.locator('.players').getByRole('timer').allInnerTexts();

  await eventually(async () => assert.match((await clocks()).join(), /^9:\d\d,10:00$/));
});

test('quick match pairs two people', async (t) => {
  const [ann, bob] = [await hall.visitor(t, { name: 'Ann' }), await hall.visitor(t, { name: 'Bob' })];

  await ann.start('Tic-tac-toe', 'Quick match');
  await ann.sees('Waiting for an opponent');
  await bob.start('Tic-tac-toe', 'Quick match');

  await ann.sees('Your turn');
  await bob.sees('Ann to move');
});

test('a listed game is joined from the lobby, and names stay text', async (t) => {
  const name = '<img src=x> & <b>민지</b>';
  const [host, bob] = [await hall.visitor(t, { name }), await hall.visitor(t, { name: 'Bob' })];
  await host.start('Omok', 'Invite a friend', { 'List my invitation': true });

  await bob.region('Lobby').getByRole('listitem').filter({ hasText: name }).getByRole('button', { name: 'Join' }).click();

  await bob.sees(`${name} to move`);
  await host.sees('Your turn');
});

test('a cancelled invitation tells the guest', async (t) => {
  const [ann, bob] = [await hall.visitor(t), await hall.visitor(t)];
  await ann.start('Omok', 'Invite a friend');
  await bob.open(await ann.link('Send this link'));

  await ann.press('Cancel game');

  await bob.sees('There is no such game');
  await ann.sees('Games that you start or join appear here.');
});

test('your games are listed with those that await you first', async (t) => {
  const { ann } = await hall.pair(t, 'Omok');
  await ann.goHome();
  await ann.start('Tic-tac-toe', 'Invite a friend');
  await ann.goHome();
  await ann.start('Tic-tac-toe', 'Share a screen');
  await ann.resign();
  await ann.sees('X wins');
  await ann.goHome();

  const states = () => ann.region('Your games').locator('.badge').allInnerTexts();
  await eventually(async () => assert.deepEqual(await states(), ['Your turn', 'Waiting for an opponent', 'X wins']));
});
