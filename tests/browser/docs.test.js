import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openHall } from './support/hall.js';

const hall = openHall();

test('the viewer shows the spec, and asks no other host for anything', async (t) => {
  const { page } = await hall.visitor(t);
  const hosts = new Set();
  page.on('request', (request) => request.url().startsWith('http') && hosts.add(new URL(request.url()).host));

  await page.getByRole('link', { name: 'API', exact: true }).click();

  await page.getByText('Place a stone or a mark').click();
  await page.getByText('Idempotency-Key').waitFor();
  assert.deepEqual([...hosts], [new URL(page.url()).host]);
});

test('the small client in the docs plays the bot from another origin', async (t) => {
  const { page } = await hall.visitor(t);
  const docs = await readFile(new URL('../../docs/online.md', import.meta.url), 'utf8');
  const client = docs.split('```html')[1].split('```')[0].replaceAll(':8080', `:${hall.server.port}`);
  const file = join(await mkdtemp(join(tmpdir(), 'gridhall-client-')), 'client.html');
  t.after(() => rm(dirname(file), { recursive: true }));
  await writeFile(file, client);
  await page.goto(pathToFileURL(file).href);
  await page.getByText('black to move').waitFor();

  await page.locator('#cell').fill('h8');
  await page.keyboard.press('Enter');

  await page.locator('#board', { hasText: 'w' }).waitFor();
  assert.equal((await page.locator('#board').textContent()).split('\n')[7][7], 'b');
});
