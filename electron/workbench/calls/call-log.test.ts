import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { textField, valueField, valueIn } from '../../common/calls/message.ts';
import { markedPaths, withMarks } from '../../common/values/marks.ts';
import { formatPath } from '../../common/values/path.ts';
import { objectValue, SENSITIVE, stringValue } from '../../common/values/value.ts';
import { configFromPlain } from '../../library/config.ts';
import { decodeCall } from '../../plugin/codec/decode.ts';
import { encodeCall } from '../../plugin/codec/encode.ts';
import { sampleSchema, SETTINGS, THING } from '../../plugin/codec/sample.testing.ts';
import { pack } from '../../plugin/msgpack-wire.ts';
import { CallLog } from './call-log.ts';
import { newOperation } from './operations.ts';

const schema = sampleSchema();
const typeName = textField('thing');
const thing = (plain, block = THING) => valueField(configFromPlain(plain, block));
const bytes = (text) => ({ kind: 'bytes', bytes: Buffer.from(text) });
const secretPaths = (message, name) => markedPaths(valueIn(message, name)).map(formatPath);

function open(limits = {}, details = {}) {
  const calls = new CallLog(limits);
  const capture = calls.open({ provider: 'a/b', ...details });
  capture.connected({ schema });
  const operation = newOperation('recorded-run');
  const add = (method, request, response = {}, more = {}) =>
    capture.add({
      ...encodeCall({ method, requests: [request], responses: [response] }, 6, schema),
      operation,
      startedAt: 0,
      ...more,
    });
  /** All that may be shown or saved of a call. */
  const shown = (id) => {
    const { requests, responses } = encodeCall(calls.masked(id), 6, schema);
    return inspect(calls.masked(id), { depth: null }) + Buffer.concat([...requests, ...responses]).toString();
  };
  return {
    calls,
    capture,
    add,
    shown,
    lines: () => calls.entries().map(({ level, message }) => `${level} ${message}`),
  };
}

describe('bounds', () => {
  test('the oldest calls go, by count and by size', () => {
    const { calls, add } = open({ calls: 100, bytes: 40_000 });
    for (let count = 0; count < 250; count++) add('getFunctions', {});
    expect(calls.summaries().length).toBeLessThanOrEqual(100);
    expect([calls.dropped + calls.summaries().length, calls.summaries().at(-1).id, calls.get(1)]).toEqual([
      250,
      250,
      undefined,
    ]);
    for (let count = 0; count < 20; count++)
      add('readResource', { typeName, private: bytes('x'.repeat(9000)) });
    expect(calls.summaries()).toHaveLength(4);
    const large = add('readResource', { typeName }, { private: bytes('x'.repeat(20_000)) });
    expect([calls.summary(large).responseBytes > 20_000, calls.masked(large).notes]).toEqual([
      true,
      [expect.stringContaining('too large')],
    ]);
  });

  test('and the oldest lines', () => {
    const { calls, capture, lines } = open({ entries: 100 });
    capture.output('line\n'.repeat(500));
    expect([lines().length <= 100, calls.droppedEntries + lines().length]).toEqual([true, 500]);
    for (const chunk of [...Array(9).fill('x'.repeat(65_536)), '\nnext\n']) capture.output(chunk);
    expect(lines().slice(-2)).toEqual(['undefined (a line too long to keep)', 'undefined next']);
  });
});

describe('secrets', () => {
  const plain = {
    name: 'plain',
    password: 'canary-1',
    pin: 7,
    vault: { 'canary-key': 'x' },
    key_wo: 'canary-2',
    user: [
      { login: 'me', phrase: 'a' },
      { login: 'me', phrase: 'b' },
    ],
  };

  test('are replaced by placeholders that can be encoded and masked again', () => {
    const { calls, add, shown } = open();
    const id = add(
      'planResourceChange',
      { typeName, config: thing(plain), priorPrivate: bytes('{}') },
      {
        plannedState: thing({ ...plain, name: 'with canary-2' }),
        plannedPrivate: bytes(`{"a":"${btoa('"canary-1"')}"}`),
      },
    );
    expect(shown(id)).not.toMatch(/canary/);
    const {
      requests: [request],
      responses: [response],
    } = calls.masked(id);
    expect(secretPaths(request, 'config')).toEqual(
      ['password', 'pin', 'vault', 'vault["(sensitive 0)"]', 'key_wo', 'user'].map((path) =>
        path.includes('[') ? expect.stringMatching(/^vault\["\(sensitive/) : path,
      ),
    );
    const [config, planned] = [valueIn(request, 'config').entries, valueIn(response, 'plannedState').entries];
    expect([config.get('user').items.length, config.get('password')]).toEqual([2, planned.get('password')]);
    expect([request.priorPrivate.isMasked, response.plannedPrivate.isMasked]).toEqual([undefined, true]);
    const again = new CallLog().mask(decodeCall(encodeCall(calls.masked(id), 6, schema), schema), schema);
    expect(again.requests[0].config).toEqual(request.config);
    expect(valueIn(calls.marked(id).requests[0], 'config').entries.get('password')).toEqual(
      withMarks(stringValue('canary-1'), SENSITIVE),
    );
  });

  test('in stored state, in values that do not fit, and in those without a schema', () => {
    const { calls, add, shown } = open();
    const json =
      '{"name":"plain","password":"c1","old_token":"canary-3","anything":{"type":"string","value":"canary-4"}}';
    const flatmap = new Map([
      ['user.#', '1'],
      ['user.7.phrase', 'canary-5'],
    ]);
    const misfit = {
      kind: 'undecoded',
      note: '',
      format: 'msgpack',
      bytes: pack({ password: 'canary-6', name: 'plain' }),
    };
    const id = add(
      'upgradeResourceState',
      { typeName, rawState: { kind: 'stored', json, flatmap } },
      { upgradedState: misfit },
    );
    expect(shown(id)).not.toMatch(/canary|"c1"/);
    const { rawState } = calls.masked(id).requests[0];
    expect([JSON.parse(rawState.json), rawState.flatmap.get('user.#')]).toMatchObject([
      { name: 'plain', anything: { type: 'string' } },
      '1',
    ]);
    expect(shown(add('readDataSource', { typeName: textField('other'), config: misfit }))).not.toMatch(
      /canary|plain/,
    );
    expect(shown(add('readStateBytes', { typeName }, { bytes: bytes('canary-7') }))).not.toMatch(/canary/);
  });

  test("in a provider's settings, although the schema does not say so", () => {
    const { calls, add } = open();
    const settings = {
      address: 'https://me:canary-1@host',
      token: 'canary-2',
      headers: { 'X-Custom': 'Bearer canary-3', Accept: 'text/plain' },
    };
    const id = add('configureProvider', { config: thing(settings, SETTINGS) });
    expect(secretPaths(calls.masked(id).requests[0], 'config')).toEqual([
      'address',
      'token',
      'headers["X-Custom"]',
    ]);
    expect(calls.secrets.mask('canary-1 canary-2 canary-3 text/plain')).toBe(
      '(sensitive) (sensitive) (sensitive) text/plain',
    );
  });

  test('that are learnt later mask earlier calls and lines, of any process', () => {
    const { calls, capture, add, shown, lines } = open();
    const id = add(
      'readDataSource',
      { typeName, config: thing({ name: 'canary-1', tags: { a: 'no', b: 'no' } }) },
      {},
      { failure: { code: 'UNKNOWN', message: 'canary-1' } },
    );
    capture.output('[WARN] canary-1\n');
    expect([lines(), calls.summary(id).failure.message]).toEqual([['warn canary-1'], 'canary-1']);
    const other = calls.open({ provider: 'c/d' });
    other.connected({ schema });
    const opening = {
      method: 'openEphemeralResource',
      requests: [{ typeName, config: thing({ tags: { c: 'repeated' } }) }],
      responses: [{ result: thing({ name: 'canary-1', tags: { c: 'repeated' } }) }],
    };
    other.add({ ...encodeCall(opening, 6, schema), operation: newOperation('other'), startedAt: 0 });
    calls.secrets.note(
      objectValue([['tags', objectValue([['a', withMarks(stringValue('no'), SENSITIVE)]])]]),
    );
    expect(shown(id) + inspect([lines(), calls.summaries()], { depth: null })).not.toMatch(/canary/);
    expect([secretPaths(calls.masked(id).requests[0], 'config'), calls.secrets.mask('repeated')]).toEqual([
      ['name', 'tags["a"]'],
      'repeated',
    ]);
  });

  test('that an answer brings are not shown in a line before it', () => {
    const { capture, lines } = open();
    const call = {
      method: 'readResource',
      requests: [{ typeName }],
      responses: [{ newState: thing({ password: 'canary-1' }) }],
    };
    const { requests, responses } = encodeCall(call, 6, schema);
    const tap = capture.begin({ method: 'readResource', protocol: 6 });
    tap.request(requests[0]);
    capture.output('[WARN] fetched canary-1\n');
    expect(lines()).toEqual([]);
    tap.response(responses[0]);
    tap.end();
    expect(lines()).toEqual(['warn fetched (sensitive)']);
  });

  test("leave the schema's own names alone", () => {
    const { calls, add, shown } = open();
    calls.secrets.add('id');
    calls.secrets.add('name');
    const identity = valueField(objectValue([['id', stringValue('plain')]]));
    expect(
      shown(
        add('readResource', { typeName, currentState: thing({ name: 'plain' }), currentIdentity: identity }),
      ),
    ).not.toContain('sensitive');
  });

  test("make a function's result one too", () => {
    const { calls, add, shown } = open();
    calls.secrets.note(withMarks(stringValue('abc'), SENSITIVE));
    const call = (text, result) =>
      add(
        'callFunction',
        { name: typeName, arguments: { kind: 'list', items: [valueField(stringValue(text))] } },
        { result: valueField(stringValue(result)) },
      );
    expect(shown(call('abc', 'XYZ'))).not.toMatch(/'abc'|XYZ/);
    expect(shown(call('def', 'XYZ'))).toMatch(/XYZ/);
  });
});

describe('log lines', () => {
  const at = (time, fields) =>
    `${JSON.stringify({ '@level': 'debug', '@message': 'm', '@timestamp': new Date(time).toISOString(), ...fields })}\n`;

  test('beyond the level are dropped, with those that continue them', () => {
    const read = (logLevel) => {
      const { capture, lines } = open({}, { logLevel });
      const output = `2026/01/02 03:04:05 [DEBUG] a request\nAuthorization: abc\n[WARN] careful\n${at(0)}printed\n[TRACE] more\npanic: oh\ngoroutine 1\n`;
      for (const character of output) capture.output(character);
      return lines();
    };
    expect(read('warn')).toEqual(['warn careful', 'undefined printed', 'error panic: oh\ngoroutine 1']);
    expect(read('debug').slice(0, 3)).toEqual([
      'debug a request\nAuthorization: (sensitive)',
      'warn careful',
      'debug m',
    ]);
  });

  test('keep their fields, exactly and without credentials', () => {
    const { calls, capture } = open();
    capture.output(
      '{"@level":"info","@message":"m","@module":"sdk","n":9007199254740993,"http.request.header.authorization":"abc"}\n',
    );
    expect(calls.entries()).toMatchObject([
      {
        level: 'info',
        module: 'sdk',
        fields: [
          ['n', '9007199254740993'],
          ['http.request.header.authorization', '(sensitive)'],
        ],
      },
    ]);
  });

  test('go to their call, or to all that they may be of', () => {
    const { calls, capture, add } = open();
    for (const [method, startedAt, duration] of [
      ['readResource', 1000, 500],
      ['readResource', 1100, 200],
      ['planResourceChange', 1100, 200],
      ['readResource', 2000, 100],
      ['readResource', 2000, 100],
    ])
      add(method, { typeName }, {}, { startedAt, duration });
    const read = (request) => ({ tf_req_id: request, tf_rpc: 'ReadResource', tf_resource_type: 'thing' });
    capture.output(
      [
        at(1050, read('a')),
        at(1200, read('b')),
        at(1250, read('a')),
        at(1200),
        at(2050, read('c')),
        at(5000),
      ].join(''),
    );
    expect(calls.entries().map((entry) => entry.calls)).toEqual([[1], [2], [1], [1, 2, 3], [4, 5], []]);
    expect(calls.entriesOf(2)).toHaveLength(2);
  });
});

test('a panic is laid at the call that its stack is in', () => {
  const { calls, capture } = open();
  calls.secrets.add('canary-1');
  const taps = ['readResource', 'configureProvider', 'readResource'].map((method) =>
    capture.begin({ method, protocol: 5 }),
  );
  for (const tap of taps) tap.end({ code: 'UNAVAILABLE', message: 'Connection dropped' });
  const frames = [
    'panic({0x1, 0x2})',
    'github.com/a/terraform-provider-b/internal.(*provider).Configure(0xc0, {0x1, 0x2})',
    'github.com/hashicorp/terraform-plugin-go/tfprotov5/internal/tfplugin5._Provider_Configure_Handler(...)',
    'created by google.golang.org/grpc.(*Server).serveStreams.func2 in goroutine 7',
  ];
  capture.output(
    `panic: bad canary-1\n\ngoroutine 9 [running]:\n${frames.map((frame, index) => `${frame}\n\t/src/f.go:${index + 1} +0x1d\n`).join('')}\ngoroutine 2 [select]:\nmain.other()\n\t/m.go:1\n`,
  );
  expect(taps.map(({ id }) => calls.faults(id)[0].role)).toEqual(['collateral', 'cause', 'collateral']);
  const { panic, causes } = calls.faults(1)[0];
  expect([causes, panic.message, panic.method]).toEqual([[2], 'bad (sensitive)', 'configureProvider']);
  expect(panic.frames.map(({ line, isProviders }) => [line, isProviders])).toEqual([
    [1, false],
    [2, true],
    [3, false],
    [4, false],
  ]);
});

test('a value of the wrong type is a fault, and a secret one is not quoted', () => {
  const { calls, add } = open();
  const sent = {
    name: null,
    tags: null,
    password: ['canary-1'],
    pin: null,
    vault: null,
    anything: null,
    key_wo: null,
    user: [],
  };
  const id = add(
    'readResource',
    { typeName },
    { newState: { kind: 'undecoded', note: '', format: 'msgpack', bytes: pack(sent) } },
  );
  expect(calls.faults(id)).toMatchObject([
    {
      kind: 'wrong-type',
      path: [{ name: 'password' }],
      values: [{ label: 'Sent', value: { marks: SENSITIVE } }],
    },
  ]);
  expect(inspect(calls.faults(id), { depth: null })).not.toMatch(/canary/);
});

test('credentials that a provider fetched itself are masked in the bodies that it dumps', () => {
  const { capture, lines } = open();
  capture.output(
    '[DEBUG] {"id": "a", "client_token": "h\\"vs", "Key": "Name"} <SecretAccessKey>abc</SecretAccessKey><Arn>b</Arn>\n',
  );
  expect(lines()).toEqual([
    'debug {"id": "a", "client_token": "(sensitive)", "Key": "Name"} <SecretAccessKey>(sensitive)</SecretAccessKey><Arn>b</Arn>',
  ]);
});
