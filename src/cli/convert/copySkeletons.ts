import { keepSkeletons, type WrittenAmc } from '../../platform/keepSkeletons';
import { nodeFiles } from '../../platform/nodeFiles';
import { writeWhole } from '../../platform/writeWhole';
import { printNotes } from '../terminal';

export async function copySkeletons(written: readonly WrittenAmc<string>[]): Promise<void> {
  const notes = await keepSkeletons(written, nodeFiles, (path, bytes, sources) =>
    writeWhole(path, [bytes], { overwrite: false, sources }),
  );
  printNotes(notes.map((note) => `mocap: ${note}`));
}
