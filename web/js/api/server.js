/** What the server's flags allow. Until it has said, these are its defaults. */

import { request } from './http.js';

export const server = { require_api_key: false, ttl_seconds: 300, max_ttl_seconds: 86_400 };

export const serverIsKnown = request('GET', '/app/server.json').then(
  (flags) => void Object.assign(server, flags),
  () => {},
);
