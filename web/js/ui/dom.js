/** Builds elements. Strings only ever become text nodes, so a name cannot turn into markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A picture from `img/` that only decorates.
 * @param {string} name
 * @param {Partial<HTMLImageElement>} [properties]
 */
export function icon(name, properties) {
  return el('img', { src: new URL(`../../img/${name}.svg`, import.meta.url).href, alt: '', ...properties });
}

/** Unicode's isolates, which mark a name within a sentence. */
const NAME_MARKS = /[\u2068\u2069]/g;

/** @param {string} name */
export function markAsName(name) {
  return `\u2068${name.replace(NAME_MARKS, '')}\u2069`;
}

/** @param {string} sentence */
export function unmarked(sentence) {
  return sentence.replace(NAME_MARKS, '');
}

/**
 * A name gets an element of its own, so that a long one is shortened and the words around it are not.
 * Unchanged text is left alone, or a screen reader would announce it again.
 * @template {Element} Target
 * @param {Target} element
 * @param {string} sentence
 */
export function setText(element, sentence) {
  if (element.textContent === unmarked(sentence)) return element;
  const parts = sentence.split(NAME_MARKS);
  element.replaceChildren(...parts.map((part, index) => (index % 2 ? el('bdi', { className: 'mention' }, part) : part)));
  return element;
}
