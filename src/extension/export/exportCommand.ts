import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { counted } from '../../core/formats/text/phrases';
import { fileNameOf } from '../documents/uris';
import { isFolder } from '../files/fileStats';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import { reasonOf } from '../../platform/reasonOf';
import { type ExportArguments, exportFile, type ExportReport } from './exportFile';
import { exportMany } from './exportMany';

const DETAILS = t`Show Details`;

function activeUri({ viewers }: ViewerContext): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom) return input.uri;
  const viewer = viewers.current;
  return (
    (viewer?.panel.active ? undefined : vscode.window.activeTextEditor?.document.uri) ?? viewer?.content?.uri
  );
}

async function showSummary(report: ExportReport): Promise<void> {
  const { written, notes, skipped, failed, passedOverCount = 0, isCancelled } = report;
  const { window, workspace } = vscode;
  const sections = Object.entries({
    [t`Failed`]: failed,
    [t`Skipped`]: skipped,
    [t`Notes`]: notes,
  }).filter(([, lines]) => lines.length > 0);
  const files = counted(written.length, 'file');
  const counts = [
    isCancelled ? t`Cancelled after ${files}` : t`Exported ${files}`,
    skipped.length > 0 && t`${skipped.length} skipped`,
    failed.length > 0 && t`${failed.length} failed`,
    passedOverCount > 0 && t`${passedOverCount} passed over`,
    notes.length > 0 && counted(notes.length, 'note'),
  ];
  const summary = t('{0}.', counts.filter(Boolean).join(t`; `));
  const show = failed.length > 0 ? window.showWarningMessage : window.showInformationMessage;
  if (!(await show(summary, ...(sections.length > 0 ? [DETAILS] : [])))) return;
  const content = sections
    .map(([title, lines]) => `${title}\n${lines.map((line) => `  ${line}\n`).join('')}`)
    .join('\n');
  await window.showTextDocument(await workspace.openTextDocument({ content, language: 'plaintext' }));
}

/** The Explorer passes the clicked file and the selection. A caller may pass `ExportArguments` after or for either. */
async function run(context: ViewerContext, parameters: unknown[]): Promise<ExportReport | undefined> {
  const isUri = (value: unknown): value is vscode.Uri => value instanceof vscode.Uri;
  const selection = parameters.find(Array.isArray)?.filter(isUri) ?? [];
  const uris =
    selection.length > 0 ? selection : [parameters.find(isUri) ?? activeUri(context)].filter(isUri);
  const passed: ExportArguments =
    parameters.find(
      (value): value is object =>
        typeof value === 'object' && value !== null && !isUri(value) && !Array.isArray(value),
    ) ?? {};
  const given = { ...passed, to: passed.to?.toLowerCase().replace(/^\.?/, '.') };
  if (uris.length === 0) return void notify('information', t`Open a motion file to export it.`);
  try {
    if (uris.length > 1 || (await isFolder(uris[0]))) {
      const report = await exportMany(uris, given, context);
      if (report) void showSummary(report);
      return report;
    }
    const report = await exportFile(uris[0], given, context);
    if (report)
      notify('information', [t`Exported ${fileNameOf(report.written[0])}.`, ...report.notes].join(' '));
    return report;
  } catch (error) {
    if (error instanceof vscode.CancellationError) return undefined;
    const subject = uris.length > 1 ? t`The files` : fileNameOf(uris[0]);
    notify('error', t`${subject} could not be exported. ${reasonOf(error)}`);
    return { written: [], notes: [], skipped: [], failed: [reasonOf(error)] };
  }
}

export function start(context: ViewerContext): Commands<'mocap.export'> {
  return { 'mocap.export': (...parameters) => run(context, parameters) };
}
