import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The paths below the corpus of all that is in these folders. It has others, which the product need not read. */
export function corpusFiles(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(join(process.env.MOCAP_CORPUS, folder), { recursive: true }).map((name) =>
      join(folder, name),
    ),
  );
}
