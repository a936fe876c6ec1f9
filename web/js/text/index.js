/** Picks the first of the browser's languages that the app speaks. */

import { en } from './en.js';
import { ko } from './ko.js';

/** @type {Record<string, typeof en>} */
const translations = { en, ko };

export const language = navigator.languages.map((tag) => tag.split('-')[0]).find((code) => code in translations) ?? 'en';
export const text = translations[language];
