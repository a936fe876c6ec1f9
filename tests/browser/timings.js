/** Prints how the web app does on a slow link. `docs/performance.md` gives the method. */

import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { Link } from './support/link.js';
import { Server } from './support/server.js';
import { Visitor } from './support/visitor.js';

const ROUNDS = 9;
const CLICKS = 60;
const CLICKS_A_SECOND = 12;

const median = (numbers) => Math.round(numbers.toSorted((a, b) => a - b)[numbers.length >> 1]);

/** Runs in the page, before its own scripts. */
function noteWhenReady() {
  window.ready = new Promise((resolve) => {
    const look = () => (document.querySelector('main section button') ? resolve(performance.now()) : requestAnimationFrame(look));
    look();
  });
}

async function visit(page) {
  await page.goto('about:blank');
  await page.goto('/', { waitUntil: 'commit' });
  return page.evaluate(async () => {
    const ms = await window.ready;
    const files = performance.getEntries().filter(({ name, transferSize }) => transferSize > 0 && !name.includes('/v1/'));
    return { ms, files: files.length, bytes: files.reduce((sum, file) => sum + file.transferSize, 0) };
  });
}

async function visits(newPage) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await newPage();
    await page.addInitScript(noteWhenReady);
    rounds.push([await visit(page), await visit(page)]);
    await page.context().close();
  }
  for (const [index, name] of ['First', 'Second'].entries()) {
    const [ms, files, bytes] = ['ms', 'files', 'bytes'].map((field) => median(rounds.map((round) => round[index][field])));
    console.log(`${name} visit: ready to click after ${ms} ms; ${files} files, ${(bytes / 1000).toFixed(1)} KB`);
  }
}

/** Runs in the page. Each click opens one cell, so the two lists pair up. */
function noteClicks(grid) {
  const times = { clicked: [], opened: [] };
  const opened = new Set();
  window.addEventListener('pointerup', () => times.clicked.push(performance.now()), true);
  new MutationObserver((records) => {
    for (const { target } of records) {
      if (/\d/.test(target.dataset.symbol) && !opened.has(target)) times.opened[opened.add(target).size - 1] = performance.now();
    }
  }).observe(grid, { subtree: true, attributeFilter: ['data-symbol'] });
  return times;
}

async function fastClicks(server, page) {
  const layout = Array.from({ length: 16 }, (_, row) => (row % 2 ? '.' : '*').repeat(30));
  const game = await server.post('/v1/games', { kind: 'minesweeper', layout });
  const player = new Visitor(page);
  await player.open(`/#/game/${game.id}`);
  await player.settled();
  const cells = page.locator('[role=row]:nth-child(even) [role=gridcell]');
  const points = await Promise.all(Array.from({ length: CLICKS }, (_, index) => player.middleOf(cells.nth(index))));
  const times = await page.locator('.grid').evaluateHandle(noteClicks);

  for (const point of points) await Promise.all([page.mouse.click(...point), pause(1000 / CLICKS_A_SECOND)]);
  await page.waitForFunction(({ times, count }) => times.opened.length === count, { times, count: CLICKS });

  const { clicked, opened } = await times.jsonValue();
  const lags = clicked.map((time, index) => opened[index] - time);
  console.log(`Minesweeper: a cell opens after ${median(lags)} ms at the median, and ${Math.round(Math.max(...lags))} ms at most`);
}

const server = new Server();
await server.start();
const link = await new Link().open(server.port);
link.roundTripMs = 100;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args: ['--no-proxy-server'] });
const newPage = () => browser.newPage({ baseURL: `http://127.0.0.1:${link.port}`, locale: 'en-GB' });
try {
  await visits(newPage);
  await fastClicks(server, await newPage());
} finally {
  await browser.close();
  link.close();
  await server.remove();
}
