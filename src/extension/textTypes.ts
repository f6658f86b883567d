import type * as vscode from 'vscode';

/** The ids and extensions of `TEXT_FORMATS`, which activation needs without their readers. */
export const TEXT_TYPES = { bvh: '.bvh', asf: '.asf', amc: '.amc', expmap: '.txt' };

export function hasTextExtension({ path }: vscode.Uri): boolean {
  return Object.values(TEXT_TYPES).some((extension) => path.toLowerCase().endsWith(extension));
}
