import * as vscode from 'vscode';
import { readerFor } from '../../core/formats';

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
  const format = readerFor(uri.path);
  const setting = format?.reading.encodingSetting;
  if (setting) return workspace.getConfiguration(undefined, uri).get(setting);
  if (format?.reading.encoded !== 'text') return undefined;
  const languageId = format.language ? format.id : 'plaintext';
  const name = workspace.getConfiguration('files', { uri, languageId }).get('encoding', 'utf8');
  return LABELS[name] ?? name.replace(/^iso8859/, 'iso-8859-').replace(/^(utf|windows|koi8|euc)(?!-)/, '$1-');
}
