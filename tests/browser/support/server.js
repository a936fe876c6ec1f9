/** A real gridhall on a free port, with a database of its own. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const BINARY = process.env.GRIDHALL_BIN ?? fileURLToPath(new URL('../../../target/debug/gridhall', import.meta.url));

export class Server {
  port = 0;
  #folder;
  #process;
  #flags;

  constructor(flags = []) {
    this.#flags = flags;
  }

  /** Starts it, or starts it again on the same port and database. */
  async start() {
    this.#folder ??= await mkdtemp(join(tmpdir(), 'gridhall-browser-'));
    const flags = ['--listen', `127.0.0.1:${this.port}`, '--database', join(this.#folder, 'gridhall.db')];
    this.#process = spawn(BINARY, [...flags, ...this.#flags], { stdio: ['ignore', 'pipe', 'pipe'] });
    let log = '';
    this.#process.stderr.on('data', (chunk) => (log += chunk));
    await once(this.#process, 'spawn');
    for await (const line of createInterface(this.#process.stdout)) {
      this.port = Number(line.split(':').at(-1));
      return;
    }
    throw new Error(`${BINARY} did not start.\n${log}`);
  }

  async crash() {
    if (this.#process.kill('SIGKILL')) await once(this.#process, 'exit');
  }

  async remove() {
    await this.crash();
    await rm(this.#folder, { recursive: true });
  }

  /** Calls the API as another client would. */
  async post(path, body, headers) {
    return this.#call(path, { method: 'POST', body: JSON.stringify(body), headers });
  }

  get(path) {
    return this.#call(path);
  }

  async #call(path, options) {
    const response = await fetch(`http://127.0.0.1:${this.port}${path}`, options);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}
