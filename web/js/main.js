/** Shows the page that the address names. */

import { onReachability } from './api/http.js';
import { showGame } from './game/page.js';
import { showHome } from './home/page.js';
import { parseRoute } from './routes.js';
import { language } from './text/index.js';
import { el } from './ui/dom.js';
import { dismissNotice, notices, showOffline } from './ui/notices.js';

const main = el('main', { tabIndex: -1 });
let visit = new AbortController();

function showPage() {
  visit.abort();
  visit = new AbortController();
  dismissNotice();
  const route = parseRoute(location.hash);
  if (route) showGame(main, route, visit.signal);
  else showHome(main, visit.signal);
}

document.documentElement.lang = language;
document.body.append(main, notices);
onReachability((reachable) => showOffline(!reachable));
addEventListener('offline', () => showOffline(true));
addEventListener('online', () => showOffline(false));
addEventListener('hashchange', () => {
  showPage();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
showPage();
