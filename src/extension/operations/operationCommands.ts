// The command of every operation. It edits a text or an open C3D in place, and saves any other result as a new file.
import * as vscode from 'vscode';
import { t } from '@vscode/l10n';
import { withFilesRead } from '../../app/operationFiles';
import { readerFor } from '../../core/formats';
import { roughLengthOf } from '../../core/language/slicedRead';
import type { Clip } from '../../core/model/clip';
import { withOverrides } from '../../core/model/overrides';
import { isRefusal, Refusal } from '../../core/model/refusal';
import {
  needsFit,
  operationById,
  type OperationRequest,
  OPERATIONS,
  parseRequest,
  requireAccepted,
} from '../../core/operations';
import { fitSkeleton } from '../../core/operations/fit/fitSkeleton';
import type { Operation } from '../../core/operations/operation';
import { reasonOf } from '../../platform/reasonOf';
import type { ViewerFocus } from '../../protocol';
import type { EditOutcome } from '../c3d/c3dDocument';
import { runEdit } from '../c3d/runEdit';
import { placementOf } from '../documents/clipPlacements';
import { isCurrent, type MotionDocument } from '../documents/motionDocument';
import { rewriteDocument } from '../documents/rewriteDocument';
import { offerToReopen, refusalToEdit } from '../documents/undecodedBytes';
import { openDocumentOf } from '../documents/uris';
import { readCurrent } from '../export/converter';
import { announceSaved, type ExportArguments, exportFile } from '../export/exportFile';
import { isAboveSyncLimit } from '../files/fileStats';
import type { Commands } from '../lazyArea';
import { logFailure } from '../log';
import { ask, notify, notifyOfNotes } from '../notify';
import type { ViewerContext } from '../viewer/viewerContext';
import { CHANGED_MEANWHILE, type ViewerSession } from '../viewer/viewerSession';
import { PREVIEW } from '../viewTypes';
import { FactHistory, factsAfter } from './factHistory';
import { confirmInViewer } from './preview';
import { filesFor, questionsUnder, type Subject } from './prompts';

/** From here on an operation can take a second, so it gets a notification with a Cancel button. */
const MIN_ANNOUNCED_CHARACTERS = 1_000_000;

/** The frames that the selection touches, and the joint at the cursor. */
function selectionIn({ document, model: { clip, sourceMap }, lines }: MotionDocument): Subject['selection'] {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editor = [activeTextEditor, ...visibleTextEditors].find((shown) => shown?.document === document);
  if (!editor) return { indices: [] };
  const { start, end, active, isEmpty } = editor.selection;
  // A selection of whole lines ends at the start of the next.
  const last = isEmpty ? -1 : sourceMap.frameIndexAt(end.character === 0 ? end.line - 1 : end.line);
  const { jointIndex } = sourceMap.locate(lines, active);
  return {
    frames: last < 0 ? undefined : { start: Math.max(0, sourceMap.frameIndexAt(start.line)), end: last + 1 },
    // The cursor is always on some marker, which is no reason to limit an operation to it.
    indices: jointIndex === undefined || clip.kind === 'markers' ? [] : [jointIndex],
  };
}

const changedMeanwhile = (): Refusal =>
  new Refusal('operation', t`The file changed meanwhile, so nothing was repaired. Run the command again.`);

/** Makes the least edits, as one undo step. Throws `Refusal`, which is `needs-other-format` if the text cannot hold the change. */
async function editText(
  motion: MotionDocument,
  { sets }: Operation,
  request: OperationRequest,
  { pairings, overrides: store }: ViewerContext,
): Promise<{ changed: boolean; notes: readonly string[] }> {
  const { document, lines, format } = motion;
  const overrides = store.get(document.uri);
  const { Notification, Window } = vscode.ProgressLocation;
  const location = roughLengthOf(lines) >= MIN_ANNOUNCED_CHARACTERS ? Notification : Window;
  const result = await vscode.window.withProgress(
    { location, title: t`Repairing`, cancellable: true },
    async (_, token) => {
      const rewritten = await rewriteDocument(
        motion,
        pairings,
        { kind: 'operation', request, overrides },
        token,
      );
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      return rewritten;
    },
  );
  if (!result || !isCurrent(motion)) throw changedMeanwhile();
  const { edit, firstLine, notes, facts = {} } = result;
  if (!edit) return { changed: false, notes };
  const after = factsAfter(overrides, sets, facts, format.stores);
  const isApplied =
    Object.keys(after).length > 0
      ? await FactHistory.of(document, store).apply(edit, firstLine, after)
      : await vscode.workspace.applyEdit(edit);
  if (!isApplied)
    throw new Refusal(
      'operation',
      t`The editor did not take the repair: the file is read-only, or changed meanwhile.`,
    );
  return { changed: true, notes };
}

type Fields = Partial<Record<string, unknown>>;

/** What a command returns. The user has been shown the message. */
export interface Outcome {
  readonly changed: boolean;
  readonly message?: string;
  /** The new file, if the result was saved as one. */
  readonly output?: vscode.Uri;
}

/** One use of a command. */
interface Call {
  readonly uri: vscode.Uri;
  /** The operation's parameters. With them, nothing is asked. */
  readonly fields?: Fields;
  /** The viewer that it comes from, and what is picked there. */
  readonly viewer?: ViewerSession;
  readonly focus?: ViewerFocus;
}

/** A file as the user sees it. */
interface Target {
  readonly clip: Clip;
  readonly motion?: MotionDocument;
  /** Makes one undo step. Absent if no editor holds the file. */
  readonly edit?: (operation: Operation, request: OperationRequest) => Promise<EditOutcome>;
  /** Whether the file is no longer as `clip` has it. */
  readonly hasChanged?: () => boolean;
}

function uriField(fields: Fields | undefined, name: string): vscode.Uri | undefined {
  const value = fields?.[name];
  if (value === undefined || value instanceof vscode.Uri) return value;
  if (typeof value === 'string') return vscode.Uri.parse(value);
  throw new Refusal('bad-request', t`Expected the argument "${name}" to be ${'URI'}.`);
}

/** A menu passes the file itself. Other callers may pass an object, which names the file in `uri`. */
function callOf(argument: unknown, { viewers }: ViewerContext): Call {
  const isFile = argument instanceof vscode.Uri;
  const fields = !isFile && typeof argument === 'object' && argument ? { ...argument } : undefined;
  const named = isFile ? argument : uriField(fields, 'uri');
  const viewer = !named && viewers.current?.panel.active ? viewers.current : undefined;
  const uri = named ?? (viewer ? viewer.content?.uri : vscode.window.activeTextEditor?.document.uri);
  if (!uri) throw new Refusal('operation', t`Open a motion file to repair it.`);
  return { uri, fields, viewer };
}

/** A viewer other than the preview shows the saved file, so an edit of its text would go unseen. */
async function textOf(
  { uri, viewer }: Call,
  { documents }: ViewerContext,
): Promise<MotionDocument | undefined> {
  if (viewer && viewer.panel.viewType !== PREVIEW) return undefined;
  const open = openDocumentOf(uri);
  if (open) return documents.get(open);
  if (!readerFor(uri.path)?.language || (await isAboveSyncLimit(uri))) return undefined;
  return documents.get(await vscode.workspace.openTextDocument(uri));
}

async function targetOf(call: Call, context: ViewerContext): Promise<Target> {
  const motion = await textOf(call, context);
  if (motion)
    return {
      clip: motion.model.clip,
      motion,
      edit: (...given) => editText(motion, ...given, context),
      hasChanged: () => !isCurrent(motion),
    };
  const document = context.c3dDocumentOf?.(call.uri);
  const state = await document?.settled();
  if (document && state?.kind === 'read' && state.trial)
    return {
      clip: state.trial,
      edit: (_, request) => runEdit(document, request, state),
      hasChanged: () => document.state !== state,
    };
  const shown = call.viewer?.content?.clip;
  if (shown) return { clip: shown, hasChanged: () => call.viewer?.content?.clip !== shown };
  return { clip: (await readCurrent(call.uri, context)).clip };
}

function subjectOf({ uri, viewer, focus }: Call, { clip, motion }: Target, context: ViewerContext): Subject {
  // The preview of a long text shows an excerpt at first, whose frames are not the file's.
  if (focus && viewer?.content?.clip.frameCount !== clip.frameCount)
    throw new Refusal('operation', CHANGED_MEANWHILE);
  const overrides = context.overrides.get(uri);
  const picked = focus && { frames: focus.range, indices: focus.selection };
  return {
    clip: withOverrides(clip, overrides),
    facts: placementOf(clip, overrides),
    selection: picked ?? (motion ? selectionIn(motion) : { indices: [] }),
  };
}

function pickOperation(clip: Clip): Promise<Operation> {
  const offered = OPERATIONS.filter(
    (each) =>
      each.command && (each.accepts.includes(clip.kind) || (clip.kind === 'markers' && needsFit(each, clip))),
  );
  return questionsUnder(t`Repair`).pick(
    t`Each repair is one undo step`,
    offered.map((value) => ({ label: value.title(), description: value.description(), value })),
  );
}

async function saveAs(
  uri: vscode.Uri,
  request: OperationRequest,
  given: ExportArguments,
  context: ViewerContext,
): Promise<Outcome> {
  const report = await exportFile(uri, given, context, [request]);
  if (!report) return { changed: false };
  return { changed: false, message: announceSaved(report, given), output: report.written[0] };
}

function announced(changed: boolean, notes: readonly string[]): Outcome {
  if (changed && notes.length === 0) return { changed, message: undefined };
  const sentences = notes.length > 0 ? notes : [t`There is nothing to change.`];
  notifyOfNotes(sentences);
  return { changed, message: sentences.join(' ') };
}

/** Without an operation, it asks for one. */
async function run(chosen: Operation | undefined, call: Call, context: ViewerContext): Promise<Outcome> {
  const { uri, fields, viewer, focus } = call;
  const target = await targetOf(call, context);
  const { clip, motion, edit } = target;
  if (clip.frameCount === 0)
    throw new Refusal('operation', t`No frame of this file could be read, so there is nothing to repair.`);
  const output = uriField(fields, 'output');
  const lossOfBytes = motion && !output && (await refusalToEdit(motion));
  if (lossOfBytes) {
    offerToReopen(uri, lossOfBytes);
    return { changed: false, message: lossOfBytes };
  }
  const operation = chosen ?? (await pickOperation(clip));
  const isFitted = clip.kind === 'markers' && needsFit(operation, clip);
  if (!isFitted) requireAccepted(operation, clip);
  const asks = operation.ask && !fields;
  if (asks && viewer && !focus) {
    // The page knows the selection and the marked frames, and calls back with them.
    viewer.run(`edit.${operation.id}`);
    return { changed: false };
  }
  const title = operation.title().replace('…', '');
  const prompts = {
    ...subjectOf(call, target, context),
    // The questions are about the skeleton that saving fits, whose joints are not numbered as the points are.
    ...(asks &&
      isFitted && {
        clip: fitSkeleton(withOverrides(clip, context.overrides.get(uri))).clip,
        selection: { indices: [] },
      }),
    ...questionsUnder(title),
    ...filesFor(uri, context.overrides.get(uri)),
  };
  const asked = parseRequest({ ...(fields ?? (await operation.ask?.(prompts))), kind: operation.id });
  const [request] = await withFilesRead([asked], clip, prompts.files);
  if (operation.isPreviewed && (!fields || fields.preview === true)) {
    const preview = { uri, clip: withOverrides(clip, context.overrides.get(uri)), request, title, viewer };
    const { changes, notes } = await confirmInViewer(preview, context);
    if (!changes) return announced(false, notes);
    if (target.hasChanged?.()) throw changedMeanwhile();
  }
  if (output || !edit || isFitted)
    return saveAs(uri, request, { output, overwrite: fields?.overwrite === true }, context);
  try {
    const { changed, notes } = await edit(operation, request);
    return announced(changed, notes);
  } catch (error) {
    if (!isRefusal(error, 'needs-other-format')) throw error;
    void ask('warning', error.message, { title: t`Save As…` }).then(
      (choice) => choice && reported(() => saveAs(uri, request, {}, context)),
    );
    return { changed: false, message: error.message };
  }
}

async function reported(work: () => Promise<Outcome>): Promise<Outcome> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof vscode.CancellationError) return { changed: false };
    if (!(error instanceof Refusal)) logFailure('Running an operation', error);
    notify(error instanceof Refusal ? 'warning' : 'error', reasonOf(error));
    return { changed: false, message: reasonOf(error) };
  }
}

export function start(context: ViewerContext): Commands<`mocap.${string}`> {
  const handlerOf = (operation?: Operation) => (argument: unknown) =>
    reported(() => run(operation, callOf(argument, context), context));
  return {
    ...Object.fromEntries(
      OPERATIONS.flatMap((each) => (each.command ? [[each.command, handlerOf(each)]] : [])),
    ),
    'mocap.repair': handlerOf(),
    'mocap.operationFromViewer': (id, call) => reported(() => run(operationById(id), call as Call, context)),
  };
}
