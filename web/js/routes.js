/** The app's addresses. They live in the hash, which also keeps an invite out of server logs. */

/** @typedef {{id: string, invite: string | undefined}} GameRoute */

export const HOME = '#/';

/**
 * @param {string} id
 * @param {string} [invite]
 */
export function gameLink(id, invite) {
  const query = invite ? `?${new URLSearchParams({ invite })}` : '';
  return new URL(`#/game/${id}${query}`, location.href).href;
}

/** @param {{id: string}} game */
export function openGame({ id }) {
  location.assign(gameLink(id));
}

/**
 * @param {string} hash
 * @returns {GameRoute | null}
 */
export function parseRoute(hash) {
  const [, id, query] = /^#\/game\/([\w-]+)(\?.*)?/.exec(hash) ?? [];
  return id ? { id, invite: new URLSearchParams(query).get('invite') ?? undefined } : null;
}
