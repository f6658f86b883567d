import * as vscode from 'vscode';
import { roughLengthOf } from '../../core/language/slicedRead';
import type { Fact, Overrides } from '../../core/model/clip';
import { Refusal } from '../../core/model/refusal';
import { placementOf } from '../documents/clipPlacements';
import { isCurrent } from '../documents/motionDocument';
import { refusalToEdit } from '../documents/undecodedBytes';
import type { LanguageContext } from '../language/languageContext';
import type { Fields } from './commandArguments';
import { FactHistory } from './factHistory';
import { guessNotes } from './guessNotes';
import type { RepairCommand, RepairOrder, RepairTarget } from './repairCommand';
import { repairedFacts } from './repairedFacts';
import { rewriteDocument } from './rewriteDocument';

/** What a repair command returns. The user has been shown the message. */
export interface RepairOutcome {
  readonly changed: boolean;
  readonly message?: string;
}

/** A refusal that reopening the file in another encoding can lift. */
export class EncodingRefused extends Refusal {
  constructor(
    message: string,
    readonly uri: vscode.Uri,
  ) {
    super('operation', message);
  }
}

const CHANGED_MEANWHILE = vscode.l10n.t(
  'The file changed meanwhile, so nothing was repaired. Run the command again.',
);
/** From here on a repair can take a second, so it gets a notification with a Cancel button. */
const MIN_ANNOUNCED_CHARACTERS = 1_000_000;

async function targetOf(language: LanguageContext, document: vscode.TextDocument): Promise<RepairTarget> {
  const motion = await language.documents.get(document);
  if (!motion?.model.clip.frameCount)
    throw new Refusal(
      'operation',
      vscode.l10n.t('No frame of this file could be read, so there is nothing to repair.'),
    );
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((shown) => shown?.document === document);
  const facts = { ...placementOf(motion.model.clip), ...language.factsOf(motion) };
  return { motion, facts, selection: editor?.selection };
}

function overridesOf({ facts }: RepairTarget): Overrides {
  const setByUser = <T>({ value, source }: Fact<T>): T | undefined => (source === 'user' ? value : undefined);
  return { frameRate: setByUser(facts.frameRate), unit: setByUser(facts.unit), up: setByUser(facts.up) };
}

async function carryOut(
  language: LanguageContext,
  target: RepairTarget,
  order: RepairOrder,
  token: vscode.CancellationToken,
): Promise<RepairOutcome> {
  const { motion } = target;
  const overrides = { ...overridesOf(target), ...order.overrides };
  const result = await rewriteDocument(
    motion,
    language.pairings,
    { kind: 'repair', request: order.request, overrides },
    token,
  );
  if (token.isCancellationRequested) return { changed: false };
  if (!result || !isCurrent(motion)) throw new Refusal('operation', CHANGED_MEANWHILE);
  const { edit, firstLine, notes, refusal } = result;
  if (refusal !== undefined) throw new Refusal('operation', refusal);
  if (!edit)
    return { changed: false, message: notes.join(' ') || vscode.l10n.t('There is nothing to change.') };
  const { document, model } = motion;
  const facts = repairedFacts(overridesOf(target), order.request, model.clip.format !== 'expmap');
  const changesFacts = Object.keys(facts).length > 0;
  const isApplied = changesFacts
    ? await FactHistory.of(document, language.overrides).apply(edit, firstLine, facts)
    : await vscode.workspace.applyEdit(edit);
  if (!isApplied)
    throw new Refusal(
      'operation',
      vscode.l10n.t('The editor did not take the repair: the file is read-only, or changed meanwhile.'),
    );
  const message = [...notes, ...guessNotes(target, order.request)].join(' ');
  return { changed: true, message: message || undefined };
}

/** Applies one repair as one undo step. Without `fields`, it asks for what it needs. */
export async function runRepair(
  language: LanguageContext,
  command: RepairCommand,
  document: vscode.TextDocument,
  fields?: Fields,
): Promise<RepairOutcome> {
  if (!command.formats.includes(document.languageId)) {
    const formats = command.formats.map((id) =>
      id === 'expmap' ? vscode.l10n.t('exponential-map') : id.toUpperCase(),
    );
    const list = new Intl.ListFormat(vscode.l10n.bundle ? vscode.env.language : 'en-GB');
    throw new Refusal('operation', vscode.l10n.t('This repair applies to {0} files.', list.format(formats)));
  }
  const target = await targetOf(language, document);
  const refusal = await refusalToEdit(target.motion);
  if (refusal) throw new EncodingRefused(refusal, document.uri);
  const order = !fields && command.ask ? await command.ask(target) : command.fromArgument(fields ?? {});
  if (!order) return { changed: false };
  const isLong = roughLengthOf(target.motion.lines) >= MIN_ANNOUNCED_CHARACTERS;
  const location = isLong ? vscode.ProgressLocation.Notification : vscode.ProgressLocation.Window;
  return vscode.window.withProgress(
    { location, title: vscode.l10n.t('Repairing'), cancellable: true },
    (_, token) => carryOut(language, target, order, token),
  );
}
