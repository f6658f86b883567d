import * as vscode from 'vscode';
import { textFormatFor } from '../../core/formats/registry';
import { isTrcName } from '../../platform/clipLoader';
import { isC3d } from './openInViewer';

/** VS Code's names for encodings, where a hyphen or two do not make them a label of the Encoding Standard. */
const LABELS: Readonly<Record<string, string>> = {
  utf8bom: 'utf-8',
  macroman: 'macintosh',
  shiftjis: 'shift_jis',
  cp950: 'big5',
  big5hkscs: 'big5',
};

/** The `TextDecoder` label that the settings give for a file. */
export function encodingOf(uri: vscode.Uri): string | undefined {
  const { workspace } = vscode;
  if (isC3d(uri)) return workspace.getConfiguration('mocap.c3d', uri).get('encoding');
  const languageId = isTrcName(uri.path) ? 'plaintext' : textFormatFor(uri.path)?.id;
  if (!languageId) return undefined;
  const name = workspace.getConfiguration('files', { uri, languageId }).get('encoding', 'utf8');
  return LABELS[name] ?? name.replace(/^iso8859/, 'iso-8859-').replace(/^(utf|windows|koi8|euc)(?!-)/, '$1-');
}
