import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { openHall } from './support/hall.js';

const hall = openHall();

async function download(player, format) {
  const link = player.page.getByRole('link', { name: `Download ${format}` });
  const [file] = await Promise.all([player.page.waitForEvent('download'), link.click()]);
  return { name: file.suggestedFilename(), buffer: await readFile(await file.path()) };
}

async function openRecord(player, file) {
  await player.goHome();
  const [picker] = await Promise.all([player.page.waitForEvent('filechooser'), player.press('Open a record')]);
  await picker.setFiles({ mimeType: 'application/octet-stream', ...file });
}

for (const format of ['SGF', 'PSQ']) {
  test(`an omok game downloaded as ${format} opens as the same game`, async (t) => {
    const ann = await hall.visitorAt(t, { kind: 'omok', size: 5, players: ['Ann', '민지'], moves: ['c3', 'd2', 'a5'] });

    await openRecord(ann, await download(ann, format));

    await ann.seesBoard('.....', '...w.', '..b..', '.....', 'b....');
    await ann.sees('민지 to move');
  });
}

test('a minefield can be downloaded only after its end, and opens with the same mines', async (t) => {
  const ann = await hall.visitorAt(t, { kind: 'minesweeper', layout: ['*..', '..*'] });
  assert.equal(await ann.page.getByRole('link', { name: 'Download MBF' }).count(), 0);
  await ann.play('a1');

  await openRecord(ann, await download(ann, 'MBF'));
  await ann.play('c2');

  await ann.seesBoard('*##', '##@');
});

test('a file that is no record is refused in words', async (t) => {
  const ann = await hall.visitor(t);

  await openRecord(ann, { name: 'notes.sgf', buffer: Buffer.from('Buy milk') });
  await ann.sees('That record cannot be opened.');

  await openRecord(ann, { name: 'notes.txt', buffer: Buffer.from('Buy milk') });
  await ann.sees('A record is a file that ends in');
});
