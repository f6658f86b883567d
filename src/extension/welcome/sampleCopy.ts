import * as vscode from 'vscode';
import { isMissing } from '../files/fileStats';
import { writeWholeFile } from '../files/writeWholeFile';
import { SAMPLE_NAMES } from './sampleNames';

/** Writes the samples that `folder` lacks, and leaves every file that it has. Gives the number written. */
export async function copyMissingSamples(extensionUri: vscode.Uri, folder: vscode.Uri): Promise<number> {
  const { fs } = vscode.workspace;
  await fs.createDirectory(vscode.Uri.joinPath(folder, 'walks'));
  let writtenCount = 0;
  for (const name of SAMPLE_NAMES) {
    const target = vscode.Uri.joinPath(folder, name);
    if (!(await isMissing(target))) continue;
    await writeWholeFile(target, await fs.readFile(vscode.Uri.joinPath(extensionUri, 'samples', name)));
    writtenCount++;
  }
  return writtenCount;
}
