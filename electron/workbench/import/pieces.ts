import { formatAddress, formatBlockAddress } from '../../common/addresses/resource.ts';
import type { UniqueNames } from '../../common/imports/names.ts';
import { isImportable } from '../../common/imports/status.ts';
import { fail } from '../../common/values/diagnostics.ts';
import { valueKey, valuesEqual } from '../../common/values/equality.ts';
import { markedPaths, markPaths } from '../../common/values/marks.ts';
import { attributeOf, stringValue, type Value } from '../../common/values/value.ts';
import {
  evaluateBody,
  importBlock,
  resourceBlock,
  sensitive,
  unreadNote,
} from '../../engine/import/block-text.ts';
import { printBody, type Substitutes } from '../../engine/import/print-body.ts';
import type { ReferenceIndex } from '../../engine/import/references.ts';
import type { Member } from './members.ts';

/** The text that one row adds. */
export interface Piece {
  readonly member: Member;
  /** Absent if the block exists. */
  readonly block?: string;
  readonly secrets: ReadonlyMap<string, Value>;
  /** Absent if one exists. */
  readonly importBlock?: string;
  /** Those that only the `import` block needs. */
  readonly importSecrets: ReadonlyMap<string, Value>;
  readonly referred: ReadonlySet<Member>;
  /** The object, with the marks that its block gives it. */
  readonly value: Value;
}

export const isTaken = ({ selected, status }: Member): boolean => selected && isImportable(status);

/** Writes one row's blocks, as often as asked, with the same variables each time. */
export class PieceWriter {
  private readonly member: Member;
  private readonly names: UniqueNames;
  private readonly variables = new Map<string, string>();

  /** `names` are those of variables. */
  constructor(member: Member, names: UniqueNames) {
    this.member = member;
    this.names = names;
  }

  /** Throws `DiagnosticError` unless the text evaluates to the very arguments that the verdict is about. */
  write(references?: ReferenceIndex<Member>, mayReferTo: (other: Member) => boolean = () => true): Piece {
    const { member } = this;
    const { address, isSecret, object, block: schema } = member;
    const {
      draft,
      found,
      placement: { target },
    } = member.candidate;
    const [secrets, importSecrets, bindings] = [
      new Map<string, Value>(),
      new Map<string, Value>(),
      new Map<string, Value>(),
    ];
    const referred = new Set<Member>();
    const variableIn =
      (declared: Map<string, Value>): Substitutes['variable'] =>
      (value, path) => {
        const name = this.variableFor(value, path);
        if (!secrets.has(name)) declared.set(name, value);
        bindings.set(`var.${name}`, sensitive(value));
        return `var.${name}`;
      };
    const reference: Substitutes['reference'] = (text, argument) => {
      const match = references?.find(text, member, argument);
      if (!match || !offers(match.owner, match.attribute, text) || !mayReferTo(match.owner)) return undefined;
      const source = `${formatAddress(match.owner.address)}.${match.attribute}`;
      referred.add(match.owner);
      bindings.set(source, stringValue(text));
      return source;
    };

    let block: string | undefined;
    let { value } = object;
    if (draft && target.kind === 'new') {
      const lines = printBody(schema, draft.config, {
        documents: draft.documents,
        isSecret,
        reference,
        variable: variableIn(secrets),
      });
      block =
        unreadNote(draft.unread) + resourceBlock(address.type, address.name, target.providerName, lines);
      if (draft.verdict.kind !== 'invalid' && lines !== draft.provenLines) {
        const config = evaluateBody(lines, schema, bindings);
        if (!valuesEqual(config, draft.config))
          fail(
            'The object cannot be written exactly',
            `The text of ${formatBlockAddress(address)} does not give the arguments that were checked.`,
          );
        value = markPaths(value, markedPaths(config));
      }
    }
    const hasImport = target.kind === 'existing' && target.hasImport;
    const imports = hasImport
      ? undefined
      : importBlock(formatAddress(address), found.key, { isSecret, variable: variableIn(importSecrets) });
    return { member, block, secrets, importBlock: imports, importSecrets, referred, value };
  }

  private variableFor(value: Value, path: readonly string[]): string {
    const { type, name } = this.member.address;
    const stem = [type.replace(/^[^_]*_/, ''), name, ...path]
      .join('_')
      .replace(/[^a-z\d]+/gi, '_')
      .replace(/^(?=\d)/, '_')
      .replace(/_$/, '');
    const content = valueKey(value);
    const variable = this.variables.get(content) ?? this.names.take(stem.toLowerCase());
    this.variables.set(content, variable);
    return variable;
  }
}

/** Whether a reference to the attribute gives this very text in the next plan: known, and not sensitive. */
function offers(owner: Member, attribute: string, text: string): boolean {
  const { address, change } = owner;
  const planned = change && attributeOf(change.after, attribute);
  const isPlain = address.module.length === 0 && !/[^ -~]|[$%]\{/.test(String(address.key));
  return (
    isTaken(owner) &&
    isPlain &&
    planned?.kind === 'string' &&
    planned.value === text &&
    !planned.marks &&
    !owner.isSecret(text)
  );
}
