import * as vscode from 'vscode';
import { stageClip } from '../../core/analysis/staging/stageClip';
import { textFormatById } from '../../core/formats/registry';
import type { TextModel } from '../../core/formats/text/textModel';
import { readSliced } from '../../core/language/slicedRead';
import type { Fact, Overrides } from '../../core/model/clip';
import { applyRepairs } from '../../core/operations/applyRepairs';
import { RepairRefused } from '../../core/operations/repair';
import { repairEdits } from '../../core/rewrite/repairEdits';
import type { MotionDocument } from '../documents/motionDocument';
import { fileNameOf } from '../documents/uris';
import type { LanguageContext } from '../language/languageContext';
import { toRange } from '../language/ranges';
import type { Fields } from './commandArguments';
import { factNotes } from './factNotes';
import type { RepairCommand, RepairOrder, RepairTarget } from './repairCommand';

/** What a repair command returns. The user has been shown the message. */
export interface RepairOutcome {
  readonly changed: boolean;
  readonly message?: string;
}

const CHANGED_MEANWHILE = 'The file changed meanwhile, so nothing was repaired. Run the command again.';

function isCurrent({ document, version }: MotionDocument): boolean {
  return !document.isClosed && document.version === version;
}

async function targetOf(language: LanguageContext, document: vscode.TextDocument): Promise<RepairTarget> {
  const motion = await language.documents.get(document);
  if (!motion?.model.clip.frameCount)
    throw new RepairRefused('No frame of this file could be read, so there is nothing to repair.');
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((shown) => shown?.document === document);
  const facts = { ...stageClip(motion.model.clip), ...language.factsOf(motion) };
  return { motion, facts, selection: editor?.selection };
}

function overridesOf({ facts }: RepairTarget): Overrides {
  const setByUser = <T>({ value, source }: Fact<T>): T | undefined => (source === 'user' ? value : undefined);
  return { frameRate: setByUser(facts.frameRate), unit: setByUser(facts.unit), up: setByUser(facts.up) };
}

/** The shared model has seven digits; numbers that get written back need all that the text has. */
async function readExactly(
  { pairings }: LanguageContext,
  motion: MotionDocument,
): Promise<TextModel | undefined> {
  const { document, lines } = motion;
  const format = textFormatById(document.languageId);
  if (!format || !isCurrent(motion)) return undefined;
  const reader = format.createReader({
    fileName: fileNameOf(document.uri),
    skeletonClip: format.needsSkeleton ? (await pairings.of(document))?.clip : undefined,
    sizeHint: document.offsetAt(new vscode.Position(document.lineCount, 0)),
    precision: 'double',
  });
  return readSliced(reader, lines, async () => {
    await new Promise((resume) => setTimeout(resume));
    return isCurrent(motion);
  });
}

async function carryOut(
  language: LanguageContext,
  target: RepairTarget,
  order: RepairOrder,
): Promise<RepairOutcome> {
  const { motion } = target;
  const model = await readExactly(language, motion);
  if (!model || !isCurrent(motion)) throw new RepairRefused(CHANGED_MEANWHILE);
  const repaired = applyRepairs(model.clip, [order.request], { ...overridesOf(target), ...order.overrides });
  const edits = repairEdits(model, motion.lines, repaired);
  const notes = repaired.notes ?? [];
  if (edits.length === 0)
    return { changed: false, message: notes.join(' ') || 'There is nothing to change.' };

  const edit = new vscode.WorkspaceEdit();
  edit.set(
    motion.document.uri,
    edits.map(({ range, text }) => new vscode.TextEdit(toRange(range), text)),
  );
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new RepairRefused(
      'The editor did not take the repair: the file is read-only, or changed meanwhile.',
    );
  return { changed: true, message: [...notes, ...factNotes(target, order.request)].join(' ') || undefined };
}

/** Applies one repair as one undo step. Without `fields`, it asks for what it needs. */
export async function runRepair(
  language: LanguageContext,
  command: RepairCommand,
  document: vscode.TextDocument,
  fields?: Fields,
): Promise<RepairOutcome> {
  if (!command.formats.includes(document.languageId)) {
    const formats = command.formats.map((id) => (id === 'expmap' ? 'exponential-map' : id.toUpperCase()));
    throw new RepairRefused(`This repair applies to ${new Intl.ListFormat('en-GB').format(formats)} files.`);
  }
  const target = await targetOf(language, document);
  const order = !fields && command.ask ? await command.ask(target) : command.fromArgument(fields ?? {});
  if (!order) return { changed: false };
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Repairing' }, () =>
    carryOut(language, target, order),
  );
}
