import type * as vscode from 'vscode';
import type { Steps } from '../../core/model/slices';
import type { TextEdit } from '../../core/model/textEdit';
import { toRange } from './ranges';

const EDITS_PER_STEP = 500;

/** The editor gives new lines the document's own line end. */
export function* addEdits(
  target: vscode.WorkspaceEdit,
  uri: vscode.Uri,
  edits: readonly TextEdit[],
): Steps<vscode.WorkspaceEdit> {
  for (const [index, { range, text }] of edits.entries()) {
    if (index % EDITS_PER_STEP === 0) yield;
    target.replace(uri, toRange(range), text);
  }
  return target;
}
