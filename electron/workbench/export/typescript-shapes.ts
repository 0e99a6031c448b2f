import { holdsOne } from '../../common/schema/block-values.ts';
import { membersOf } from '../../common/schema/members.ts';
import type { BlockSchema, Deprecatable, Described, Nested } from '../../common/schema/schema.ts';
import { UNPRINTABLE } from '../../common/syntax/quote.ts';
import type { Type } from '../../common/values/type.ts';

/** What a caller writes, or what a provider answers. */
export type Side = 'Config' | 'State';

export const IMPORTED_NAMES = ['Numeric', 'Value'];

function stringLiteral(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(UNPRINTABLE, escape);
}

export const propertyName = (name: string): string =>
  /^[A-Za-z_]\w*$/.test(name) ? name : stringLiteral(name);

export function pascalCase(name: string): string {
  const words = name.match(/[A-Za-z\d]+/g) ?? [];
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  return /^[A-Z]/.test(joined) ? joined : `Type${joined}`;
}

/** Text that can neither end its comment nor pass for a tag or a directive. */
export function commentText(text: string): string {
  return text
    .replace(UNPRINTABLE, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replaceAll('*/', '*\\/')
    .replace(/(?<!\w)@/g, '\\@');
}

export function docComment(
  about: Described & Deprecatable,
  margin: string,
  notes: readonly string[] = [],
): string {
  const parts = [commentText(about.description), ...notes];
  if (about.deprecated) parts.push('@deprecated', commentText(about.deprecationMessage));
  const text = parts.filter((part) => part !== '').join(' ');
  return text && `${margin}/** ${text} */\n`;
}

const mapOf = (element: string): string => `{ [key: string]: ${element} }`;

/** Declares a type for each distinct shape, once, however often a provider repeats it. */
export class Shapes {
  readonly #taken = new Map(IMPORTED_NAMES.map((name) => [name, 1]));
  readonly #namesByBody = new Map<string, string>();
  readonly #namesByBlock = {
    Config: new WeakMap<BlockSchema, string>(),
    State: new WeakMap<BlockSchema, string>(),
  };
  #declarations: string[] = [];

  freeName(wanted: string): string {
    const uses = (this.#taken.get(wanted) ?? 0) + 1;
    this.#taken.set(wanted, uses);
    // No wanted name has an underscore.
    return uses === 1 ? wanted : `${wanted}_${uses}`;
  }

  /** A type's own block keeps its own name, even if another has the same shape. */
  declare(owner: string, block: BlockSchema, side: Side, suffix: string = side): string {
    return this.#add(owner + suffix, this.#blockBody(owner, block, side), docComment(block, ''));
  }

  typeOf(owner: string, name: string, type: Type, side: Side): string {
    switch (type.kind) {
      case 'string':
        return 'string';
      case 'number':
        return 'Numeric';
      case 'bool':
        return 'boolean';
      case 'dynamic':
        return 'Value';
      case 'list':
      case 'set':
        return `${this.typeOf(owner, name, type.element, side)}[]`;
      case 'map':
        return mapOf(this.typeOf(owner, name, type.element, side));
      case 'tuple':
        return `[${type.elements.map((element) => this.typeOf(owner, name, element, side)).join(', ')}]`;
      case 'object': {
        const fields = [...type.attributes].map(
          ([key, field]) =>
            `  ${propertyName(key)}${side === 'Config' ? '?' : ''}: ${this.typeOf(owner, key, field, side)} | null;\n`,
        );
        return this.#share(owner + pascalCase(name) + side, fields.join(''));
      }
    }
  }

  /** What has been declared since the last call. */
  takeDeclarations(): string {
    const text = this.#declarations.join('');
    this.#declarations = [];
    return text;
  }

  #add(wanted: string, body: string, comment = ''): string {
    const name = this.freeName(wanted);
    // An interface could not be passed where any value may, and an empty type would accept any attribute.
    this.#declarations.push(
      `\n${comment}export type ${name} = {\n${body || '  [name: string]: never;\n'}};\n`,
    );
    return name;
  }

  #share(wanted: string, body: string): string {
    const name = this.#namesByBody.get(body) ?? this.#add(wanted, body);
    this.#namesByBody.set(body, name);
    return name;
  }

  #nestedType(owner: string, name: string, nested: Nested, side: Side): string {
    const { block, nesting } = nested;
    const element =
      this.#namesByBlock[side].get(block) ??
      this.#share(owner + pascalCase(name) + side, this.#blockBody(owner, block, side));
    this.#namesByBlock[side].set(block, element);
    return holdsOne(nested) ? element : nesting === 'map' ? mapOf(element) : `${element}[]`;
  }

  #blockBody(owner: string, block: BlockSchema, side: Side): string {
    let body = '';
    for (const { name, group, about, attribute, nested } of membersOf(block)) {
      if (side === 'Config' && group === 'Read-only') continue;
      const type = nested
        ? this.#nestedType(owner, name, nested, side)
        : this.typeOf(owner, name, attribute?.type ?? { kind: 'dynamic' }, side);
      const isOptional = side === 'Config' && group !== 'Required';
      const isNullable = side === 'Config' ? isOptional : !!attribute || nested?.nesting === 'single';
      const notes = [attribute?.sensitive ? 'Sensitive.' : '', attribute?.writeOnly ? 'Write-only.' : ''];
      // An argument is described once, where it is written.
      const described = side === 'Config' || group === 'Read-only' ? about : { ...about, description: '' };
      body += docComment(described, '  ', notes);
      body += `  ${propertyName(name)}${isOptional ? '?' : ''}: ${type}${isNullable ? ' | null' : ''};\n`;
    }
    return body;
  }
}
