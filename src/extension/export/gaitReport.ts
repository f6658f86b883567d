// "Write Gait Report": the trials as the user sees them, with unsaved edits, their feet and the strides left out.
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { countOf } from '../../app/check';
import { subjectDataReader } from '../../app/subjectData';
import { exportedTables, scan } from '../../app/scan';
import type { GaitCycles } from '../../core/analysis/cycles/cycles';
import { isSidecar, readerFor } from '../../core/formats';
import { counted, listed } from '../../core/formats/text/phrases';
import { Refusal } from '../../core/model/refusal';
import { gaitReport, poolingWarnings, type ReportOptions, trialKey } from '../../core/report/gaitReport';
import { TrialGroup } from '../../core/report/trialGroup';
import { reasonOf } from '../../platform/reasonOf';
import { Analyst } from '../analysts';
import { pick, plainLabel } from '../dialogs';
import { fileNameOf, folderOf } from '../documents/uris';
import { holdsClip } from '../files/clipSource';
import { rootsOf, typeOf } from '../files/fileStats';
import { walkedFiles } from '../files/uriFiles';
import { writeOutput } from '../files/writeWholeFile';
import type { Commands } from '../lazyArea';
import { notify, notifyOfNotes, withProgress } from '../notify';
import { saveAsked, suggestedUri } from '../saveAsked';
import type { ViewerContext } from '../viewer/viewerContext';
import { tabIcon } from '../viewer/viewerPage';
import { readCurrent } from './converter';
import { callOf } from './exportCommand';

/** The command's optional argument. With `output`, nothing is asked. */
interface ReportArguments extends Omit<ReportOptions, 'language'> {
  readonly output?: vscode.Uri;
  readonly overwrite?: boolean;
  readonly compare?: readonly vscode.Uri[];
  readonly norms?: readonly vscode.Uri[];
  readonly label?: string;
  readonly compareLabel?: string;
  /** Whose gait to take, in trials of several. */
  readonly subject?: string;
}

const TITLE = t`Gait Report`;

/** On Windows and Linux, one dialog cannot offer both files and folders. */
async function askTrials(title: string, near: vscode.Uri): Promise<vscode.Uri[] | undefined> {
  const canSelectFolders = await pick(TITLE, title, [
    { label: t`Files…`, value: false },
    { label: t`A Folder…`, value: true },
  ]);
  if (canSelectFolders === undefined) return undefined;
  const options = { title, defaultUri: folderOf(near), canSelectMany: true, canSelectFolders };
  return vscode.window.showOpenDialog({ ...options, canSelectFiles: !canSelectFolders });
}

/** Undefined if the user leaves a dialog. */
async function askOptions(near: vscode.Uri): Promise<ReportArguments | undefined> {
  const items = [
    { id: 'compare', label: t`Compare with a second group`, description: t`such as before and after` },
    { id: 'norms', label: t`Show the lab's norms`, description: t`as a grey band` },
    { id: 'title', label: t`Give a title` },
    {
      id: 'details',
      label: t`Show subject details`,
      description: t`names of files and subjects, and body mass`,
    },
  ];
  const placeHolder = t`Tick any extras, then press Enter`;
  const picked = await vscode.window.showQuickPick(items, {
    title: TITLE,
    placeHolder,
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!picked) return undefined;
  const has = (id: string): boolean => picked.some((item) => item.id === id);
  const askText = (prompt: string, value: string): Thenable<string | undefined> =>
    vscode.window.showInputBox({ title: TITLE, prompt, value, ignoreFocusOut: true });
  const questions = [
    ['compare', 'compare', () => askTrials(t`The trials to compare with`, near)],
    ['compare', 'label', () => askText(t`The first group's name`, t`Group A`)],
    ['compare', 'compareLabel', () => askText(t`The second group's name`, t`Group B`)],
    ['norms', 'norms', () => askTrials(t`The trials that are the norms`, near)],
    ['title', 'title', () => askText(t`The report's title`, t`Gait report`)],
  ] as const;
  let options: ReportArguments = { subjectDetails: has('details') };
  for (const [, field, question] of questions.filter(([id]) => has(id))) {
    const value = await question();
    if (value === undefined) return undefined;
    options = { ...options, [field]: value };
  }
  return options;
}

/** Reads one trial at a time, on a worker of its own. */
class ReportJob {
  readonly sources: vscode.Uri[] = [];
  /** A line for each file that gave nothing. */
  readonly passedOver: string[] = [];
  /** A line for each file that is readable just in part. */
  readonly damaged: string[] = [];
  readonly analyst = new Analyst('lengthy');
  private readonly subjectData = subjectDataReader(walkedFiles);
  private subject?: string;

  constructor(
    private readonly context: ViewerContext,
    private readonly given: ReportArguments,
  ) {
    this.subject = given.subject;
  }

  groupOf(uris: readonly vscode.Uri[], label?: string): Promise<TrialGroup> {
    return withProgress(t`Reading the trials`, async (signal, progress) => {
      const roots = await rootsOf(uris);
      const { found } = await scan(walkedFiles, roots, {
        signal,
        holdsClip: (file) => holdsClip(file, this.context),
      });
      const tables = exportedTables(found);
      const trials = found.filter(({ file, path }) => !isSidecar(readerFor(path)) && !tables.has(file));
      const group = new TrialGroup(label);
      // Trials are often kept private by their folder's mode alone.
      this.sources.push(...roots.filter((root) => root.isFolder).map(({ location }) => location));
      for (const [index, { file, path, failure }] of trials.entries()) {
        progress.report({
          message: t`file ${index + 1} of ${trials.length}`,
          increment: 100 / trials.length,
        });
        const cycles = await (failure ? Promise.reject(failure) : this.cyclesOf(file, signal)).catch(
          (error: unknown) => {
            signal.throwIfAborted();
            throw error instanceof vscode.CancellationError
              ? error
              : new Refusal('export', t`${path}: ${reasonOf(error)}`);
          },
        );
        const reason = group.add(cycles, path);
        if (reason) this.passedOver.push(t`${path}: ${reason}`);
        this.sources.push(file);
      }
      return group;
    });
  }

  private async cyclesOf(file: vscode.Uri, signal: AbortSignal): Promise<GaitCycles> {
    const { clip, problems } = await readCurrent(file, this.context, { signal });
    const errorCount = countOf(problems, 'error');
    if (errorCount > 0)
      this.damaged.push(
        t`${fileNameOf(file)} has ${counted(errorCount, 'error')}; what is readable was used.`,
      );
    const data = await this.subjectData(file, clip);
    const find = (): Promise<GaitCycles> =>
      this.analyst.run(
        'reportedCycles',
        [{ clip }],
        [this.context.overrides.get(file), { ...data, subject: this.subject }],
        signal,
      );
    const cycles = await find();
    if (cycles.subjects.length < 2 || cycles.subject === this.subject || this.given.output) return cycles;
    const choices = cycles.subjects.map((value) => ({ label: plainLabel(value) || t`(no subject)`, value }));
    this.subject = await pick(TITLE, t`Whose gait to take from ${fileNameOf(file)}`, choices);
    if (this.subject === undefined) throw new vscode.CancellationError();
    return find();
  }
}

/** The page runs no script. A browser prints it, and can reach it just where the file is on this machine. */
function show(extensionUri: vscode.Uri, page: string, output: vscode.Uri, notes: readonly string[]): void {
  const name = fileNameOf(output);
  const panel = vscode.window.createWebviewPanel('mocap.report', name, vscode.ViewColumn.Active, {
    localResourceRoots: [],
  });
  panel.iconPath = tabIcon(extensionUri, 'markers');
  panel.webview.html = page;
  const isLocal = output.scheme === 'file' && vscode.env.remoteName === undefined;
  const written = isLocal
    ? t`Wrote ${name}. Print it from a browser.`
    : t`Wrote ${name}. To print it, download it from the Explorer and open it in a browser.`;
  const open = { title: t`Open in Browser`, run: () => vscode.env.openExternal(output) };
  notifyOfNotes([written, ...notes], ...(isLocal ? [open] : []));
}

/** Gives where the report went. */
async function run(context: ViewerContext, parameters: unknown[]): Promise<vscode.Uri | undefined> {
  const [uris, passed]: [vscode.Uri[], ReportArguments] = callOf(context, parameters);
  if (uris.length === 0)
    return void notify('information', t`Open a trial, or select some in the Explorer, to report on.`);
  const given = passed.output ? passed : await askOptions(uris[0]);
  if (!given) return undefined;
  const job = new ReportJob(context, { subject: passed.subject, ...given });
  try {
    if (given.output && !given.overwrite && (await typeOf(given.output)) !== undefined)
      throw new Refusal('output-exists', t`${fileNameOf(given.output)} exists.`);
    const main = await job.groupOf(uris, given.label);
    const compared = given.compare && (await job.groupOf(given.compare, given.compareLabel));
    const norms = given.norms && (await job.groupOf(given.norms));
    const groups = { main, compared, norms };
    const page = gaitReport(groups, { ...given, language: vscode.env.language });
    // A trial's name can be the patient's, so the report's name does not follow it.
    const saving = {
      noun: t`report`,
      suggested: suggestedUri(uris[0], 'gait-report.html'),
      filters: { HTML: ['html'] },
    };
    const write = async (target: vscode.Uri): Promise<void> => {
      if (readerFor(target.path))
        throw new Refusal(
          'export',
          t`A report is an HTML file, and ${fileNameOf(target)} is named as motion.`,
        );
      await writeOutput(target, new TextEncoder().encode(page), job.sources);
    };
    const output = given.output
      ? await write(given.output).then(() => given.output)
      : await saveAsked(saving, write);
    const notes = [
      ...poolingWarnings(groups),
      ...job.damaged,
      ...job.passedOver.map((line) => t`Passed over: ${line}`),
      ...trialKey(groups),
    ];
    if (output && !given.output) show(context.extensionUri, page, output, notes);
    return output;
  } catch (error) {
    if (!(error instanceof vscode.CancellationError))
      notify(
        'error',
        [t`No report was written. ${reasonOf(error)}`, listed(job.passedOver, 4)].join(' ').trim(),
      );
    return undefined;
  } finally {
    job.analyst.dispose();
  }
}

export function start(context: ViewerContext): Commands<'mocap.report'> {
  return { 'mocap.report': (...parameters) => run(context, parameters) };
}
