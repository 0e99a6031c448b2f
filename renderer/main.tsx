import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import '@fontsource-variable/jetbrains-mono/wght-italic.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/content.css';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { spellOutHiddenCharacters } from './features/shell/hidden-characters.ts';
import { loadDeferred } from './components/deferred.tsx';
import { dispatchCommands } from './features/shell/dispatch.ts';
import { keepPlace } from './features/shell/place.ts';
import { listenForEvents } from './stores/events.ts';
import { launch } from './stores/opening.ts';
import { loadPreferences } from './stores/preferences.ts';

/** The first screen gets the processor to itself for this long. */
const SETTLING_MS = 400;

// Screens may load later, but commands, and the stores that hear events, are there from the start.
import.meta.glob(
  ['./stores/*.ts', '!**/*.test.ts', './features/*/commands.{ts,tsx}', './features/calls/*/commands.ts'],
  { eager: true },
);
listenForEvents();
dispatchCommands();
keepPlace();
spellOutHiddenCharacters();
void loadPreferences()
  .finally(launch)
  .finally(() => setTimeout(() => requestIdleCallback(loadDeferred), SETTLING_MS));
const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
