/** One server and one Chromium for a file of tests, and a new visitor for each person in a test. */

import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { chromium } from 'playwright-core';
import { Link } from './link.js';
import { Server } from './server.js';
import { Visitor } from './visitor.js';

/** Browsers treat loopback as secure. Under this name the app gets what plain http on a LAN gives it. */
const HOST = 'gridhall.test';
const PATIENCE_MS = 20_000;

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export function openHall(...flags) {
  const server = new Server(flags);
  let browser;

  before(async () => {
    await server.start();
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
      args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server'],
    });
  });

  after(async () => {
    await browser?.close();
    await server.remove();
  });

  /**
   * Someone with a browser profile of their own, on the first page. A script error or a CSP violation fails their test.
   * With `roundTripMs` they come through a link of their own.
   */
  async function visitor(test, { name, roundTripMs, ...device } = {}) {
    const network = roundTripMs === undefined ? undefined : await new Link().open(server.port);
    const baseURL = `http://${HOST}:${(network ?? server).port}`;
    const context = await browser.newContext({ baseURL, locale: 'en-GB', viewport: { width: 1280, height: 800 }, ...device });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (fault) => faults.push(fault.error().stack));
    context.on('console', (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    test.after(async () => {
      await context.close();
      network?.close();
      assert.deepEqual(faults, []);
    });

    const person = new Visitor(await context.newPage(), network);
    await person.page.goto('/');
    if (name) await person.page.getByLabel('Your name').fill(name);
    if (network) network.roundTripMs = roundTripMs;
    return person;
  }

  /** A visitor at a local game that was set up through the API. */
  async function visitorAt(test, options, device) {
    const [person, game] = await Promise.all([visitor(test, device), server.post('/v1/games', options)]);
    await person.open(`/#/game/${game.id}`);
    return person;
  }

  /** Ann and Bob in an online game, Ann to move. */
  async function pair(test, kind, options, device) {
    const ann = await visitor(test, { name: 'Ann', ...device });
    const bob = await visitor(test, { name: 'Bob', ...device });
    await ann.start(kind, 'Invite a friend', options);
    await bob.open(new URL(await ann.link('Send this link')).hash.replace('#', '/#'));
    await bob.press('Join');
    await ann.sees('Your turn');
    await bob.sees('Ann to move');
    return { ann, bob };
  }

  return { server, visitor, visitorAt, pair };
}
