import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { formatProviderAddress } from '../../common/addresses/provider.ts';
import { objectId } from '../../common/addresses/resource.ts';
import type {
  DriftCounts,
  DriftFinding,
  DriftView,
  StateFileView,
  StateProviderView,
  StateSetup,
} from '../../common/contract/drift.ts';
import type { Request } from '../../common/contract/requests.ts';
import type { StateObjectView } from '../../common/contract/runs.ts';
import {
  describeDiagnostic,
  type Diagnostic,
  DiagnosticError,
  diagnosticsOf,
  fail,
} from '../../common/values/diagnostics.ts';
import { nullValue } from '../../common/values/value.ts';
import type { Scope } from '../../language/expressions/scope.ts';
import type { StoredObject } from '../../state/model.ts';
import { createQueue } from '../../workspace/queue.ts';
import { startWorker } from '../../workspace/worker.ts';
import { constantScope, decodeDraft } from '../draft.ts';
import { shortLocation } from '../session/recent.ts';
import { sourceOf as subjectSource, type SubjectSource } from '../session/subject-source.ts';
import { changeSubject, objectsSubject, presentState, type Subject } from '../session/subjects.ts';
import { sourceOf } from './binaries.ts';
import { configurationsOf } from './configurations.ts';
import type { StateContent } from './read-file.ts';
import type { DriftReport } from './refresh.ts';
import { withCredentialsFlagged } from './settings-schema.ts';
import { schemaOf, shownValue } from './shown-value.ts';
import type { StateFileCalls } from './state-file.worker.ts';
import {
  isBuiltin,
  type StateProvider,
  type StateProviderOptions,
  StateProviders,
} from './state-providers.ts';
import { stateSubjects } from './state-subjects.ts';

const PAGE = 500;

type Options = () => Omit<StateProviderOptions, 'folder'>;

async function readInThread(file: string): Promise<StateContent> {
  const thread = startWorker<StateFileCalls>(import.meta.url, './state-file.worker.ts');
  try {
    const { count, ...rest } = await thread.call('open', file);
    const objects: StoredObject[] = [];
    while (objects.length < count) objects.push(...(await thread.call('objectsFrom', objects.length)));
    return { ...rest, objects };
  } catch (error) {
    const address = path.basename(file);
    throw new DiagnosticError(diagnosticsOf(error).map((diagnostic) => ({ ...diagnostic, address })));
  } finally {
    await thread.close();
  }
}

function providerView({ address, schema, configurations, ...rest }: StateProvider): StateProviderView {
  return {
    ...rest,
    address: formatProviderAddress(address),
    source: isBuiltin(address) ? undefined : sourceOf(address),
    schema: schema && withCredentialsFlagged(schema.provider.block),
    configurations: configurations.map(({ name, isDefault, objects }) => ({
      name,
      isDefault,
      count: objects.length,
    })),
  };
}

/** The state file that a window shows. It is read once, and never written or locked. */
export class OpenStateFile {
  readonly providers: StateProviders;
  readonly #file: string;
  readonly #content: StateContent;
  readonly #inTurn = createQueue();
  /** By id. The window goes on showing one while the next is on its way to it. */
  readonly #held = { state: new Map<string, SubjectSource>(), drift: new Map<string, SubjectSource>() };
  readonly #options: Options;
  #folder: string;
  #showsUnmarked = false;
  #refreshing: AbortController | undefined;

  private constructor(
    file: string,
    folder: string,
    content: StateContent,
    options: Options,
    earlier?: OpenStateFile,
  ) {
    const same = earlier && earlier.#file === file ? earlier : undefined;
    this.#file = file;
    this.#content = content;
    this.#options = options;
    this.#folder = same ? same.#folder : folder;
    const configurations = configurationsOf(content.objects);
    this.providers = new StateProviders(configurations, () => ({ ...options(), folder }), same?.providers);
  }

  /** If `earlier` is the same file, its choices carry over. */
  static async open(given: string, options: Options, earlier?: OpenStateFile): Promise<OpenStateFile> {
    const file = path.resolve(given);
    const content = await readInThread(file);
    return new OpenStateFile(file, await fs.realpath(path.dirname(file)), content, options, earlier);
  }

  view(): StateFileView {
    const { serial, cliVersion, objects, outputs, notices } = this.#content;
    return {
      path: this.#file,
      name: path.basename(this.#file),
      location: shortLocation(path.dirname(this.#file)),
      serial,
      cliVersion,
      objectCount: objects.length,
      outputs: presentState({ objects: [], outputs, serial, notices }, '').view.outputs,
      notices,
    };
  }

  objectsFrom(offset: number): readonly StateObjectView[] {
    const objects = this.#content.objects
      .slice(offset, offset + PAGE)
      .map((object) => ({ ...object, id: objectId(object.address, object.deposed), value: nullValue() }));
    return presentState({ ...this.#content, objects, outputs: new Map() }, '').view.objects;
  }

  /** Makes a change, and tells how things stand after it. */
  setup(
    change: { showsUnmarked?: boolean; folder?: string; findsProviders?: boolean } = {},
  ): Promise<StateSetup> {
    return this.#inTurn(async () => {
      if (change.findsProviders) await this.providers.find();
      const folder = (this.#folder = change.folder ?? this.#folder);
      const showsUnmarked = (this.#showsUnmarked = change.showsUnmarked ?? this.#showsUnmarked);
      const schemaFor = (object: StoredObject): ReturnType<typeof schemaOf> =>
        schemaOf(object, this.providers.of(object.provider.provider)?.schema);
      const subjects = await stateSubjects(this.#content, (object) =>
        shownValue(object, schemaFor(object), showsUnmarked),
      );
      const unknown = this.#content.objects.filter((object) => !schemaFor(object));
      return {
        linesId: this.#hold('state', subjects),
        providers: this.providers.all?.map(providerView),
        folder,
        unknownTypes: [...new Set(unknown.map(({ address }) => address.type))],
        showsUnmarked,
      };
    });
  }

  checkSettings({ name, text }: Request<'checkStateSettings'>): readonly Diagnostic[] {
    const { schema } =
      this.providers.all?.find(({ configurations }) => configurations.some((each) => each.name === name)) ??
      {};
    return schema ? decodeDraft(text, schema.provider.block, this.#scope()).diagnostics : [];
  }

  async refresh(
    settings: Request<'refreshStateFile'>,
    onProgress: (counts: DriftCounts) => void,
  ): Promise<DriftView> {
    if (this.#refreshing) fail('A refresh is already running');
    const { signal } = (this.#refreshing = new AbortController());
    try {
      await this.#inTurn(async () => this.providers.all ?? this.providers.find());
      const report = await this.providers.refresh(this.#folder, {
        signal,
        onProgress,
        leftOut: this.#content.leftOut,
        settingsOf: ({ name }) => {
          const given = settings.find((each) => each.name === name);
          return given && ((schema) => decodeDraft(given.text, schema, this.#scope()));
        },
      });
      return this.#present(report);
    } finally {
      this.#refreshing = undefined;
    }
  }

  cancel(): void {
    this.#refreshing?.abort();
  }

  #scope(): Scope {
    return constantScope({ folder: this.#folder, reach: this.#options().reach });
  }

  subjects(id: string): SubjectSource | undefined {
    return this.#held.state.get(id) ?? this.#held.drift.get(id);
  }

  close(): Promise<void> {
    this.cancel();
    return this.providers.close();
  }

  #hold(purpose: 'state' | 'drift', source: SubjectSource): string {
    const id = randomUUID();
    this.#held[purpose] = new Map([...[...this.#held[purpose]].slice(-1), [id, source]]);
    return id;
  }

  #present({ readings, ...report }: DriftReport): DriftView {
    const subjects = new Map<string, Subject>();
    const findings = this.#content.objects.flatMap((object): DriftFinding[] => {
      const reading = readings.get(object);
      if (!reading || reading.outcome === 'unchanged') return [];
      const { outcome, diagnostics } = reading;
      const id = objectId(object.address, object.deposed);
      const subject =
        'shown' in reading ? changeSubject(reading.shown) : objectsSubject(nullValue(), nullValue());
      subjects.set(id, {
        ...subject,
        title: [id, outcome, ...diagnostics.map(describeDiagnostic)].join(' '),
      });
      return [{ id, outcome, diagnostics }];
    });
    const id = this.#hold(
      'drift',
      subjectSource(() => subjects),
    );
    return { ...report, id, createdAt: new Date().toISOString(), findings };
  }
}
