import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyType, anyTypedValue } from '../values/arbitraries.testing.ts';
import { valuesIdentical } from '../values/equality.ts';
import { numberType, objectType, stringType, typesEqual } from '../values/type.ts';
import { typeOf } from '../values/value.ts';
import { printJson } from './json.ts';
import { parseJson } from './parse.ts';
import { typeFromJson, typeToJson } from './type-json.ts';
import { valueFromJson, valueToJson } from './value-json.ts';

const runs = { seed: 5, numRuns: 1000 };

test('a type survives its JSON', () => {
  const property = fc.property(anyType(), (type) => {
    expect(typeFromJson(parseJson(printJson(typeToJson(type))))).toEqual(type);
  });
  fc.assert(property, runs);
});

test('optional attributes survive too', () => {
  const type = objectType(
    [
      ['a', stringType],
      ['b', numberType],
    ],
    ['b'],
  );
  expect(printJson(typeToJson(type))).toBe('["object",{"a":"string","b":"number"},["b"]]');
  expect(typeFromJson(typeToJson(type))).toEqual(type);
});

test('a known value survives its JSON, and is written the same way again', () => {
  const property = fc.property(anyTypedValue({ unknowns: false }), ({ type, value }) => {
    const text = printJson(valueToJson(value, type));
    const read = valueFromJson(parseJson(text), type);
    expect(valuesIdentical(read, value)).toBe(true);
    expect(printJson(valueToJson(read, type))).toBe(text);
    if (type.kind === 'dynamic') expect(typesEqual(typeOf(read), typeOf(value))).toBe(true);
  });
  fc.assert(property, runs);
});

test('printing what was parsed gives what JSON.stringify gives, indented or not', () => {
  const property = fc.property(
    fc.jsonValue({ stringUnit: 'binary' }),
    fc.constantFrom('', '  '),
    (json, indent) => {
      const text = JSON.stringify(json, null, indent);
      expect(printJson(parseJson(text), indent)).toBe(text);
    },
  );
  fc.assert(property, runs);
});

test('the parser accepts exactly what JSON.parse accepts', () => {
  const accepts = (parse, text) => {
    try {
      parse(text);
      return true;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      return false;
    }
  };
  const slip = fc.constantFrom('', ',', '"', '\\', '0', '-', '.', 'e', '}', ']', ':', '\n', '\u00a0');
  const property = fc.property(fc.json({ maxDepth: 2 }), fc.nat(), slip, (json, position, typed) => {
    const at = position % json.length;
    const text = json.slice(0, at) + typed + json.slice(at + 1);
    expect(accepts(parseJson, text)).toBe(accepts(JSON.parse, text));
  });
  fc.assert(property, runs);
});
