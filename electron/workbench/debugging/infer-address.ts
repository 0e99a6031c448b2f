// The protocol carries no addresses. A call gets one only if the configuration or the state leaves a single choice.
import { formatProviderConfigAddress, type ProviderAddress } from '../../common/addresses/provider.ts';
import { formatBlockAddress, objectId, type ResourceMode } from '../../common/addresses/resource.ts';
import type { DecodedCall } from '../../common/calls/call.ts';
import { fieldIn, type Message, textIn, valueIn } from '../../common/calls/message.ts';
import { factsOf } from '../../common/calls/methods.ts';
import { isJsonObject } from '../../common/json/json.ts';
import type { Body, Expression } from '../../common/syntax/ast.ts';
import { literalKey, literalString } from '../../common/syntax/literal.ts';
import { tryConvert, ValueError } from '../../common/values/convert.ts';
import { valuesEqual } from '../../common/values/equality.ts';
import { numberType } from '../../common/values/type.ts';
import { stringValue, typeOf, type Value } from '../../common/values/value.ts';
import type { Module, Resource } from '../../language/config/model.ts';
import type { State, StoredObject } from '../../state/model.ts';
import { type IsSecret, secrecyIn, secretParts } from './secret-arguments.ts';

/** An object's top-level strings, which tell it from the others of its type. */
type Texts = ReadonlyMap<string, string>;

interface Written {
  readonly address: string;
  readonly body: Pick<Body, 'attributes' | 'blocks'>;
  readonly isSecret: IsSecret;
  /** The CLIs send the prior values of these. */
  readonly ignored?: Resource['ignoreChanges'];
}

const MODES: Partial<Record<string, ResourceMode>> = {
  resource: 'managed',
  data: 'data',
  ephemeral: 'ephemeral',
};

function literalOf(expression: Expression): Value | undefined {
  if (expression.kind === 'bool') return { kind: 'bool', value: expression.value };
  const text = expression.kind === 'number' ? expression.text : literalString(expression);
  if (text === undefined) return undefined;
  const value = expression.kind === 'number' ? tryConvert(stringValue(text), numberType) : stringValue(text);
  return value instanceof ValueError ? undefined : value;
}

/** Whether the expression cannot have given this value. Only what is written out counts. */
function contradicts(expression: Expression, value: Value | undefined): boolean {
  if (!value) return false;
  const literal = literalOf(expression);
  if (literal) {
    if (value.kind === 'null' || value.kind === 'unknown') return true;
    const converted = tryConvert(literal, typeOf(value));
    return !(converted instanceof ValueError) && !valuesEqual(converted, value);
  }
  if (expression.kind === 'tuple' && value.kind === 'list')
    return (
      expression.items.length !== value.items.length ||
      expression.items.some((item, index) => contradicts(item, value.items[index]))
    );
  if (expression.kind !== 'object' || !('entries' in value)) return false;
  return expression.items.some((item) => {
    const key = literalKey(item.key);
    if (key === undefined) return false;
    return value.entries.has(key) ? contradicts(item.value, value.entries.get(key)) : value.kind === 'map';
  });
}

function couldGive({ body, ignored = [] }: Written, config: Value): boolean {
  if (config.kind !== 'object' || ignored === 'all') return true;
  const isIgnored = (name: string): boolean =>
    ignored.some(({ path: [first] }) => first?.kind === 'attribute' && first.name === name);
  return [...config.entries].every(([name, value]) => {
    if (isIgnored(name)) return true;
    const written = body.attributes.find((attribute) => attribute.name === name);
    return written
      ? !contradicts(written.expression, value)
      : !['string', 'number', 'bool'].includes(value.kind);
  });
}

const textsAmong = (entries: Iterable<readonly [string, unknown]>): Texts =>
  new Map([...entries].filter((entry): entry is [string, string] => typeof entry[1] === 'string'));

function storedTexts({ attributes }: StoredObject): Texts {
  if ('flatmap' in attributes) return attributes.flatmap;
  return textsAmong(isJsonObject(attributes.json) ? attributes.json : []);
}

function textsOfJson(json: string): Texts | undefined {
  try {
    return textsAmong(Object.entries(JSON.parse(json) as object));
  } catch {
    return undefined;
  }
}

/** Of the existing object that the call is about. */
function textsOf(request: Message): Texts | undefined {
  const stored = fieldIn(request, 'rawState', 'stored');
  if (stored) return stored.json ? textsOfJson(stored.json) : stored.flatmap;
  const state = valueIn(request, 'priorState') ?? valueIn(request, 'currentState');
  if (state?.kind !== 'object') return undefined;
  return textsAmong(
    [...state.entries].map(([name, value]) => [name, value.kind === 'string' && value.value]),
  );
}

function configOf({ requests: [request] }: DecodedCall): Value | undefined {
  const config = valueIn(request, 'config');
  return config?.kind === 'null' ? undefined : config;
}

const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

function file<Item>(index: Map<string, Item[]>, key: string, item: Item): void {
  index
    .set(key, index.get(key) ?? [])
    .get(key)
    ?.push(item);
}

export class AddressInference {
  /** By mode and type; the provider's own blocks by `provider`. */
  readonly #blocks = new Map<string, Written[]>();
  /** By type and id. */
  readonly #objects = new Map<string, StoredObject[]>();

  /** `isMeant` knows the provider by any of its spellings. */
  constructor(
    root: Module,
    state: State | undefined,
    provider: ProviderAddress,
    isMeant: (address: ProviderAddress) => boolean,
  ) {
    const visit = (module: Module, path: readonly string[], isSecret: IsSecret): void => {
      for (const resource of module.resources.values()) {
        const address = formatBlockAddress({ ...resource, module: path.map((name) => ({ name })) });
        const written = { address, isSecret, body: resource.body, ignored: resource.ignoreChanges };
        file(this.#blocks, `${resource.mode} ${resource.type}`, written);
      }
      for (const { name, alias, body } of module.providers.values()) {
        const required = module.requiredProviders.get(name);
        const address = formatProviderConfigAddress({ module: path, provider, alias });
        if (required && isMeant(required.address))
          file(this.#blocks, 'provider', { address, body, isSecret });
      }
      for (const call of module.calls.values()) {
        const isSecretInput = (name: string): boolean => {
          const given = call.arguments.get(name);
          return !!given && isSecret(given.expression);
        };
        visit(call.module, [...path, call.name], secrecyIn(call.module, isSecretInput));
      }
    };
    visit(root, [], secrecyIn(root));
    const implied = formatProviderConfigAddress({ module: [], provider });
    if (!this.#blocks.get('provider')?.some(({ address }) => address === implied))
      file(this.#blocks, 'provider', {
        address: implied,
        body: { attributes: [], blocks: [] },
        isSecret: () => false,
      });
    for (const object of state?.objects.values() ?? []) {
      if (object.address.mode === 'managed')
        file(this.#objects, `${object.address.type} ${storedTexts(object).get('id')}`, object);
    }
  }

  /** A new instance under `count` or `for_each` gets its block's address, since nothing tells its key. */
  addressOf(call: DecodedCall): string | undefined {
    const {
      typeName,
      requests: [request],
    } = call;
    if (!request) return undefined;
    const isConfigured = configOf(call) !== undefined;
    const fitting = this.#fitting(call);
    const texts = textsOf(request);
    const object = texts && this.#objectWith(typeName, texts);
    // A moved object is still at its old address in the state.
    const isInPlace = (found: StoredObject): boolean =>
      !isConfigured || fitting.some(({ address }) => address === formatBlockAddress(found.address));
    if (object && isInPlace(object)) return objectId(object.address, object.deposed);
    return only(fitting)?.address;
  }

  /** What any block that could be behind the call takes from a secret. */
  secretsIn(call: DecodedCall): Value[] {
    const config = configOf(call);
    return config
      ? this.#fitting(call).flatMap(({ body, isSecret }) => secretParts(body, config, isSecret))
      : [];
  }

  #fitting(call: DecodedCall): Written[] {
    const { about = '' } = factsOf(call.method);
    const blocks = this.#blocks.get(about === 'provider' ? about : `${MODES[about]} ${call.typeName}`) ?? [];
    const config = configOf(call);
    if (config) return blocks.filter((block) => couldGive(block, config));
    return about === 'ephemeral' ? blocks : [];
  }

  #objectWith(type: string | undefined, texts: Texts): StoredObject | undefined {
    const namesakes = this.#objects.get(`${type} ${texts.get('id')}`) ?? [];
    if (texts.has('id') && namesakes.length === 1) return namesakes[0];
    return only(
      namesakes.filter((object) =>
        [...storedTexts(object)].every(([name, text]) => texts.get(name) === text),
      ),
    );
  }
}

/** What the remote system calls the object, for a call without an address. */
export function idOf({ requests: [request] }: DecodedCall): string | undefined {
  return request && (textsOf(request)?.get('id') ?? textIn(request, 'id'));
}
