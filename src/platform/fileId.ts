import { stat } from 'node:fs/promises';

/** The same for every name of one file, whatever its links or case. Undefined if there is no such file. */
export function fileIdOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  );
}

export async function isSameFile(first: string, second: string): Promise<boolean> {
  const id = await fileIdOf(first);
  return id !== undefined && id === (await fileIdOf(second));
}
