/** A TCP proxy in front of the server, which can be slow or stall as a bad link does. */

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';

export class Link {
  roundTripMs = 0;
  #flowing = Promise.resolve();
  #sockets = new Set();
  #server;

  async open(serverPort) {
    this.#server = createServer({ noDelay: true }, (browser) => {
      const server = connect({ port: serverPort, host: '127.0.0.1', noDelay: true });
      // On a new connection, the first byte arrives after the handshake and its own way there.
      const handshake = pause(this.roundTripMs * 1.5);
      this.#carry(browser, server, handshake);
      this.#carry(server, browser);
    });
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    this.port = this.#server.address().port;
    return this;
  }

  /** Nothing passes, and nothing is lost, until `resume` is called. */
  stall() {
    this.#flowing = new Promise((resolve) => (this.resume = resolve));
  }

  close() {
    this.#server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #carry(from, to, opened = Promise.resolve()) {
    let last = opened;
    const later = (deliver) => {
      const arrival = pause(this.roundTripMs / 2);
      last = Promise.all([last, arrival, this.#flowing]).then(deliver);
    };
    this.#sockets.add(from);
    from.on('data', (bytes) => later(() => to.write(bytes)));
    from.on('close', () => later(() => to.end()));
    from.on('error', () => {});
  }
}
