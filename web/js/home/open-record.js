import { importRecord } from '../api/games.js';
import { openGame } from '../routes.js';
import { lookUp } from '../text/describe.js';
import { text } from '../text/index.js';
import { button } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { showError, showNotice } from '../ui/notices.js';

/** Minesweeper Arbiter saves the MBF format under two extensions. */
const FORMATS = { '.sgf': 'sgf', '.psq': 'psq', '.mbf': 'mbf', '.abf': 'mbf' };

/** Lets the player pick a record, and opens it as a game. */
export function openRecordButton() {
  const picker = el('input', { type: 'file', accept: Object.keys(FORMATS).join(), hidden: true });
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    // Or picking the same file again would be no change.
    picker.value = '';
    if (file) openRecord(file);
  });
  return el('div', {}, button(text.openRecord, () => picker.click()), picker);
}

/** @param {File} file */
function openRecord(file) {
  const format = lookUp(FORMATS, file.name.slice(file.name.lastIndexOf('.')).toLowerCase());
  if (format) importRecord(format, file).then(openGame, showError);
  else showNotice(text.unknownRecord);
}
