/** The language that the player chose, or else the first of the browser's that the app speaks. */

import { load, save } from '../storage.js';
import { en } from './en.js';
import { ko } from './ko.js';

/** @type {Record<string, typeof en>} */
const translations = { en, ko };
const wishes = [load('language'), ...navigator.languages.map((tag) => tag.split('-')[0])];

export const language = wishes.find((code) => Object.hasOwn(translations, code)) ?? 'en';
export const text = translations[language];
export const otherLanguages = Object.entries(translations)
  .filter(([code]) => code !== language)
  .map(([code, words]) => ({ code, name: words.languageName }));

/** @param {string} code */
export function switchLanguage(code) {
  save('language', code);
  location.reload();
}
