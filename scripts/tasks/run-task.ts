import { CommandFailed, SetupError } from '../setup/commands.ts';

/** Runs the `main` of this folder's module of that name, and returns the exit status. */
export async function runTask([name, ...args]: string[]): Promise<number> {
  const task = (await import(`./${name}.ts`)) as { main: (args: string[]) => Promise<void> };
  try {
    await task.main(args);
    return 0;
  } catch (error) {
    if (error instanceof CommandFailed) return error.status;
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    return 1;
  }
}
