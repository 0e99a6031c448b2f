declare module 'fs-native-extensions' {
  /** False if another open file holds a conflicting lock. A length of 0 reaches to any end. */
  export function tryLock(
    fd: number,
    offset?: number,
    length?: number,
    options?: { shared?: boolean },
  ): boolean;
  export function unlock(fd: number, offset?: number, length?: number): void;
}
