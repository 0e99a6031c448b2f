/** A file that opens beside a workspace, or without one. */
interface FileKind {
  /** By its content. */
  readonly recognises: (path: string) => Promise<boolean>;
  /** It claims files that are merely like its own, to say what is wrong with them. So it is asked last. */
  readonly isLenient?: boolean;
  /** Of other kinds only the first file is opened. */
  readonly opensMany?: boolean;
  /** Shows it on its screen, or rejects with why not. */
  readonly open: (path: string) => Promise<void>;
}

const kinds: FileKind[] = [];

/** Lets such files be dropped, and named on the command line. */
export function addFileKind(kind: FileKind): void {
  if (kind.isLenient) kinds.push(kind);
  else kinds.unshift(kind);
}

export interface SortedPaths {
  /** Folders and binaries, presumably. */
  readonly others: readonly string[];
  readonly openFiles: () => Promise<void>;
}

export async function sortPaths(paths: readonly string[]): Promise<SortedPaths> {
  const files: [FileKind, string][] = [];
  const others: string[] = [];
  for (const path of paths) {
    const kind = kinds[(await Promise.all(kinds.map(({ recognises }) => recognises(path)))).indexOf(true)];
    if (!kind) others.push(path);
    else if (kind.opensMany || !files.some(([earlier]) => earlier === kind)) files.push([kind, path]);
  }
  const openFiles = async (): Promise<void> => {
    for (const [kind, path] of files) await kind.open(path);
  };
  return { others, openFiles };
}
