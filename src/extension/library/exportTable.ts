import * as vscode from 'vscode';
import type { ClipRow } from '../../core/audit/clipRow';
import { summarizeAudit } from '../../core/audit/summarizeAudit';
import { type CsvCell, csvRow } from '../../core/formats/csv/csvText';
import { fileNameOf } from '../documents/uris';
import { writeWholeFile } from '../files/writeWholeFile';
import { saveAsked } from '../saveAsked';

const rounded = (value: number | undefined): CsvCell => value && Number(value.toPrecision(7));

const COLUMNS: Readonly<Record<string, (row: ClipRow, group?: string) => CsvCell>> = {
  path: ({ path }) => path,
  format: ({ format }) => format,
  frames: ({ clip }) => clip?.frameCount,
  duration_s: ({ clip }) => rounded(clip?.durationSeconds),
  rate_fps: ({ clip }) => (clip?.frameCount ? rounded(clip.frameRate.value) : undefined),
  rate_source: ({ clip }) => (clip?.frameCount ? clip.frameRate.source : undefined),
  joints: ({ clip }) => clip?.jointCount,
  skeleton_group: (_, group) => group,
  height: ({ clip }) => rounded(clip?.height),
  unit: ({ clip }) => clip?.unit.value.name,
  unit_source: ({ clip }) => clip?.unit.source,
  errors: ({ errorCount }) => errorCount,
  warnings: ({ warningCount }) => warningCount,
  failure: ({ failure }) => failure,
};

/** The rows with these paths, in their order. Groups are named as in the whole folder. */
function tableCsv(rows: ReadonlyMap<string, ClipRow>, paths: readonly string[]): string {
  const { groups } = summarizeAudit([...rows.values()]);
  const names = new Map<string | undefined, string>(groups.map(({ key, name }) => [key, name]));
  const lines = paths
    .flatMap((path) => rows.get(path) ?? [])
    .map((row) => csvRow(Object.values(COLUMNS).map((cell) => cell(row, names.get(row.clip?.skeletonKey)))));
  return csvRow(Object.keys(COLUMNS)) + lines.join('');
}

/** Asks where the rows with these paths go, and writes them. */
export async function exportTable(
  folder: vscode.Uri,
  rows: ReadonlyMap<string, ClipRow>,
  paths: readonly string[],
): Promise<void> {
  const bytes = new TextEncoder().encode(tableCsv(rows, paths));
  const suggested = vscode.Uri.joinPath(folder, `${fileNameOf(folder) || 'library'}-clips.csv`);
  const filters = { [vscode.l10n.t('CSV table')]: ['csv'] };
  await saveAsked({ noun: vscode.l10n.t('table'), suggested, filters }, (target) =>
    writeWholeFile(target, bytes),
  );
}
