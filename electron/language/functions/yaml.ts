import type { ParsedNode } from 'yaml';
import { tryConvert, ValueError } from '../../common/values/convert.ts';
import { dynamicType, stringType } from '../../common/values/type.ts';
import {
  isMapping,
  isWhollyKnown,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../common/values/value.ts';
import { FunctionError, FunctionRefusal } from './definition.ts';
import { loadYamlLibrary } from './libraries.cjs';
import { anything, argumentAt, type Family, MAX_GENERATED_ELEMENTS, text, textOf } from './signature.ts';
import { encodeYaml } from './yaml-encode.ts';
import { readScalar, STANDARD_TAG } from './yaml-scalars.ts';

function decodeYaml(source: string): Value {
  const { parseAllDocuments, isAlias, isScalar, isSeq } = loadYamlLibrary();
  const problemAt = (offset: number, problem: string, discreet = problem): FunctionError => {
    const line = `on line ${source.slice(0, offset).split('\n').length}, `;
    return new FunctionError(line + problem, 0, line + discreet);
  };
  const options = {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    resolveKnownTags: false,
  } as const;
  const [document, ...others] = parseAllDocuments(source, options);
  if (!document || others.length > 0) throw new FunctionError('exactly one YAML document is required', 0);
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw new FunctionRefusal('the YAML is nested too deeply');
  if (error) throw problemAt(error.pos[0], error.message, 'it is not valid YAML');

  const anchors = new Map<string, { value: Value; size: number }>();
  let size = 0;
  let repeated = 0;

  const readEntries = (keyNode: ParsedNode, value: Value): Iterable<[string, Value]> => {
    if (isScalar(keyNode) && keyNode.source === '<<' && keyNode.type === 'PLAIN') {
      if (isMapping(value)) return value.entries;
      throw problemAt(keyNode.range[0], 'only a mapping can be merged');
    }
    const key = tryConvert(read(keyNode), stringType);
    if (key instanceof ValueError || key.kind !== 'string')
      throw problemAt(keyNode.range[0], 'a key must be a string');
    return [[key.value, value]];
  };

  const readContent = (node: Exclude<ParsedNode, { source: string; resolve: unknown }>): Value => {
    if (isScalar(node))
      return readScalar(node.source, node.tag, node.type === 'QUOTE_DOUBLE' || node.type === 'QUOTE_SINGLE');
    if (node.tag && node.tag !== STANDARD_TAG + (isSeq(node) ? 'seq' : 'map'))
      throw problemAt(node.range[0], 'the tag is not supported');
    if (isSeq(node)) return tupleValue(node.items.map(read));
    return objectValue(node.items.flatMap(({ key, value }) => [...readEntries(key, read(value))]));
  };

  const read = (node: ParsedNode | null): Value => {
    if (node === null) return nullValue();
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw problemAt(node.range[0], 'the alias refers to no earlier anchor');
      size += target.size;
      if ((repeated += target.size) > MAX_GENERATED_ELEMENTS)
        throw new FunctionRefusal(`aliases can repeat at most ${MAX_GENERATED_ELEMENTS} values`);
      return target.value;
    }
    const before = size++;
    if (node.anchor) anchors.delete(node.anchor);
    const value = readContent(node);
    if (node.anchor) anchors.set(node.anchor, { value, size: size - before });
    return value;
  };

  return read(document.contents);
}

export const yamlFunctions: Family = {
  yamldecode: {
    parameters: [text('src')],
    returns: dynamicType,
    call: ([source]) => decodeYaml(textOf(source)),
  },
  yamlencode: {
    parameters: [anything('value')],
    returns: stringType,
    call(args) {
      const value = argumentAt(args, 0);
      return isWhollyKnown(value) ? stringValue(encodeYaml(value)) : unknownValue(stringType);
    },
  },
};
