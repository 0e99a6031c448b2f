import type { ParsedNode } from 'yaml' with { 'resolution-mode': 'require' };
import { convert, tryConvert, ValueError } from '../../../common/values/convert.ts';
import { dynamicType, stringType } from '../../../common/values/type.ts';
import {
  isMapping,
  isWhollyKnown,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  unknownValue,
  type Value,
} from '../../../common/values/value.ts';
import { type FunctionError, FunctionRefusal } from '../definition.ts';
import { loadYamlLibrary } from '../libraries.cjs';
import { anything, argumentAt, type Family, MAX_GENERATED_ELEMENTS, text, textOf } from '../signature.ts';
import { encodeYaml } from './encode.ts';
import { parseYaml, yamlError } from './parse.ts';
import { readScalar, STANDARD_TAG } from './scalars.ts';

function decodeYaml(given: string): Value {
  const { isAlias, isScalar, isSeq } = loadYamlLibrary();
  const { source, root } = parseYaml(given);
  const problemAt = (offset: number, problem: string): FunctionError => yamlError(source, offset, problem);

  const anchors = new Map<string, { value: Value; size: number }>();
  let size = 0;
  let repeated = 0;

  const readEntries = (keyNode: ParsedNode, value: Value): Iterable<[string, Value]> => {
    if (isScalar(keyNode) && keyNode.source === '<<') {
      if (isMapping(value)) return value.entries;
      throw problemAt(keyNode.range[0], 'only a mapping can be merged');
    }
    const key = tryConvert(read(keyNode), stringType);
    if (!isAlias(keyNode) && keyNode.anchor) anchors.delete(keyNode.anchor);
    if (key instanceof ValueError || key.kind !== 'string')
      throw problemAt(keyNode.range[0], 'a key must be a string');
    return [[key.value, value]];
  };

  const readContent = (node: Exclude<ParsedNode, { source: string; resolve: unknown }>): Value => {
    if (isScalar(node)) {
      const isBlock = node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED';
      // The library gives a block a final line break even where the source ends without one.
      const endsAbruptly =
        isBlock && node.range[1] >= source.length && source.slice(source.lastIndexOf('\n') + 1).trim() !== '';
      const content = endsAbruptly ? node.source.replace(/\n$/, '') : node.source;
      const value = readScalar(content, node.tag, !isBlock && node.type !== 'PLAIN');
      // OpenTofu reads even a block as a number or a word if it can, and then writes that as a string.
      return isBlock && node.tag === undefined ? convert(value, stringType) : value;
    }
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

  return read(root);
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
