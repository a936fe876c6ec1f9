/** Text that this browser keeps between visits. */

/** Stands in for `localStorage` where the browser refuses it. @type {Map<string, string>} */
const unsaved = new Map();

/**
 * Empty if nothing was saved.
 * @param {string} key
 */
export function load(key) {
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
export function save(key, value) {
  try {
    localStorage.setItem(`gridhall.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {string} key */
export function loadList(key) {
  return load(key).split(' ').filter(Boolean);
}

/**
 * @param {string} key
 * @param {string[]} words None may hold a space.
 */
export function saveList(key, words) {
  save(key, [...new Set(words)].join(' '));
}
