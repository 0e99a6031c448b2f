import type { ReactNode } from 'react';
import { CHANGE_SYMBOLS, type ChangeKind } from '../../electron/common/changes/describe.ts';
import { Breakable } from './breakable.tsx';

export type Tone = ChangeKind | 'accent' | 'muted';

export function Badge({ tone = 'muted', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

export function ChangeSymbol({ kind }: { kind: ChangeKind }): ReactNode {
  return (
    <span className={`symbol tone-${kind}`} title={kind}>
      {CHANGE_SYMBOLS[kind]}
    </span>
  );
}

/** An address with its last part in bold. */
export function AddressTitle({ address }: { address: string }): ReactNode {
  const nameStart =
    address.lastIndexOf('.', address.endsWith(']') ? address.lastIndexOf('[') : undefined) + 1;
  return (
    <h1 className="address-title">
      <span>
        <Breakable text={address.slice(0, nameStart)} />
      </span>
      {address.slice(nameStart)}
    </h1>
  );
}
