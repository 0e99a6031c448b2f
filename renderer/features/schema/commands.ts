import { EXPORT_FORMATS, FORMAT_FILES } from '../../../electron/common/schema/export-formats.ts';
import type { EntryReference } from '../../../electron/common/schema/search/listing-types.ts';
import { addCommands, type Command } from '../../stores/commands.ts';
import { showScreen, useNavigation } from '../../stores/navigation.ts';
import { goBack, goForward, NO_FILTERS, setFilters, useSchemaBrowser } from '../../stores/schema-browser.ts';
import { isMac } from '../../stores/shortcuts.ts';
import { showTryout } from '../../stores/tryouts.ts';
import { hasSchema, useWorkspace } from '../../stores/workspace.ts';
import {
  addToWorkspace,
  clearCache,
  copyExample,
  copyRequirement,
  exportAs,
  hasForm,
  hasTryout,
  openRegistryPage,
  registryPageOf,
  reloadSchemas,
  viewOf,
} from './actions.ts';
import { toggleFavourite } from './favourites.ts';

const isShowing = (): boolean => useNavigation.getState().screen === 'schema';

const shownType = (): EntryReference | undefined =>
  isShowing() ? useSchemaBrowser.getState().place.reference : undefined;

/** That of the type on screen, or else the only one. */
function shownProvider(): string | undefined {
  const usable = useWorkspace.getState().providers?.filter(hasSchema) ?? [];
  const name = shownType()?.provider ?? (usable.length === 1 ? usable[0]?.name : undefined);
  return name !== undefined && viewOf(name) ? name : undefined;
}

function withSubject<Subject>(
  find: () => Subject | undefined,
  run: (subject: Subject) => unknown,
  applies: (subject: Subject) => boolean = () => true,
): Pick<Command, 'isEnabled' | 'run'> {
  return {
    isEnabled: () => {
      const subject = find();
      return subject !== undefined && applies(subject);
    },
    run: () => {
      const subject = find();
      return subject === undefined ? undefined : run(subject);
    },
  };
}

const isFromBinary = ({ provider }: EntryReference): boolean => viewOf(provider) !== undefined;

addCommands(
  { label: 'Reload Schemas', menu: 'Providers', section: 5, run: reloadSchemas },
  { label: 'Clear the Schema Cache', menu: 'Providers', section: 5, withoutWorkspace: true, run: clearCache },
  {
    label: 'Try This Type',
    ...withSubject(shownType, (type) => hasTryout(type) && showTryout(type), hasTryout),
  },
  {
    label: 'Back to the Previous Type',
    menu: 'Go',
    section: 6,
    // On macOS, Alt and an arrow move the caret by a word.
    shortcut: isMac ? 'CmdOrCtrl+[' : 'Alt+Left',
    isEnabled: () => isShowing() && useSchemaBrowser.getState().before.length > 0,
    run: goBack,
  },
  {
    label: 'Forward to the Next Type',
    menu: 'Go',
    section: 6,
    shortcut: isMac ? 'CmdOrCtrl+]' : 'Alt+Right',
    isEnabled: () => isShowing() && useSchemaBrowser.getState().after.length > 0,
    run: goForward,
  },
  {
    label: 'Show Favourite Types',
    menu: 'Go',
    section: 6,
    run: () => {
      setFilters({ ...NO_FILTERS, onlyFavourites: true });
      useNavigation.setState({ typeQuery: '' });
      showScreen('schema');
    },
  },
  { label: 'Star or Unstar This Type', ...withSubject(shownType, toggleFavourite, isFromBinary) },
  {
    label: 'Add This Type to the Workspace',
    ...withSubject(shownType, (type) => hasForm(type) && addToWorkspace(type), hasForm),
  },
  { label: 'Copy a Minimal Block of This Type', ...withSubject(shownType, copyExample) },
  { label: 'Copy the required_providers Entry', ...withSubject(shownProvider, copyRequirement) },
  {
    label: 'Open the Registry’s Page',
    ...withSubject(
      shownProvider,
      (provider) => openRegistryPage(provider, shownType()),
      (provider) => registryPageOf(provider) !== undefined,
    ),
  },
  ...EXPORT_FORMATS.flatMap((format) => [
    {
      label: `Export This Type as ${FORMAT_FILES[format].name}…`,
      ...withSubject(shownType, (type) => exportAs(format, type.provider, type), isFromBinary),
    },
    {
      label: `Export the Provider’s Schema as ${FORMAT_FILES[format].name}…`,
      ...withSubject(shownProvider, (provider) => exportAs(format, provider)),
    },
  ]),
);
