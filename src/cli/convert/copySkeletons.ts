import { keepSkeletons, type WrittenAmc } from '../../platform/keepSkeletons';
import { nodeFiles } from '../../platform/nodeFiles';
import { writeWhole } from '../../platform/writeWhole';
import { tell } from '../terminal';

export async function copySkeletons(written: readonly WrittenAmc<string>[]): Promise<void> {
  const notes = await keepSkeletons(written, nodeFiles, (path, bytes) =>
    writeWhole(path, [bytes], { overwrite: false }),
  );
  tell(notes.map((note) => `mocap: ${note}`));
}
