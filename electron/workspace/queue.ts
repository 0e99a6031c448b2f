export type Queue = <Result>(task: () => Promise<Result>) => Promise<Result>;

/** Runs its tasks one after another, whether or not they succeed. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
  };
}
