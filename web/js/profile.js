/** What this browser remembers: its secret token, its player's name and its one-screen games. */

const LOCAL_GAMES_KEPT = 10;

/** Stands in for `localStorage` where the browser refuses it. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
function load(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`gridhall.${key}`) ?? '';
  } catch {
    return '';
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function save(key, value) {
  try {
    localStorage.setItem(`gridhall.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** 128 random bits. `crypto.randomUUID` would need https. */
export function randomSecret() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function token() {
  if (!load('token')) save('token', randomSecret());
  return load('token');
}

export function playerName() {
  return load('name') || undefined;
}

/** @param {string} name */
export function setPlayerName(name) {
  save('name', name.trim());
}

/** Local games belong to no token, so the server cannot list them. */
export function localGameIds() {
  return load('games').split(' ').filter(Boolean);
}

/** @param {string} id */
export function rememberLocalGame(id) {
  save('games', [...new Set([id, ...localGameIds()])].slice(0, LOCAL_GAMES_KEPT).join(' '));
}

/** @param {string} id */
export function forgetLocalGame(id) {
  save('games', localGameIds().filter((other) => other !== id).join(' '));
}
