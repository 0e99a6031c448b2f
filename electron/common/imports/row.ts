/** One object to import. */
export interface ImportRow {
  readonly type: string;
  /** As the user gave it. Without one, a name is made up. */
  readonly name?: string;
  /** The block or instance that is to take the object, where a name cannot say: `module.net.aws_vpc.main["a"]`. */
  readonly address?: string;
  /** A provider configuration other than the type's default one: `aws.west`. */
  readonly provider?: string;
  readonly object: ObjectKey;
  /** Its row in the file, counted from 1 as a spreadsheet does. */
  readonly line?: number;
}

export type ObjectKey =
  | { readonly kind: 'id'; readonly id: string }
  /** A JSON object, whose members the type's identity schema converts. */
  | { readonly kind: 'identity'; readonly json: string };

/** A row that names no object. It never stops the others. */
export interface UnreadRow {
  readonly line: number;
  readonly problem: string;
}

export interface RowsRead {
  readonly rows: readonly ImportRow[];
  readonly unread: readonly UnreadRow[];
}
