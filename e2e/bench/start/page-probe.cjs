// Loaded into the page of both apps. In ours it types a search as soon as there is a box, and waits for results.
const { ipcRenderer } = require('electron');

const QUERY = 'vpc';

const found = (selector) =>
  new Promise((resolve) => {
    const look = () => {
      const element = document.querySelector(selector);
      if (!element) return;
      observer.disconnect();
      resolve(element);
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
  });

async function search() {
  (await found('.top-search input:not([inert] *)')).focus();
  document.execCommand('insertText', false, QUERY);
  await found(`[data-query="${QUERY}"]`);
  await found('.type-list [role=option]');
}

/** Chromium says when a marked element reached the screen, and with it all that came before. */
function reportNextFrame() {
  new PerformanceObserver((list) =>
    ipcRenderer.send('shown', performance.timeOrigin + list.getEntries()[0].startTime),
  ).observe({ type: 'element' });
  const mark = document.createElement('p');
  mark.textContent = '.';
  mark.setAttribute('elementtiming', 'mark');
  Object.assign(mark.style, { position: 'fixed', top: 0 });
  document.body.append(mark);
}

void (location.protocol === 'data:' ? found('body') : search()).then(reportNextFrame);
