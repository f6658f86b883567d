import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  highlightRanges,
  isSameSplit,
  placeStatus,
  type SplitFrames,
  splitVisibleFrames,
  tintRanges,
} from '../../core/language/rowOverlays';
import { plainLabel } from '../dialogs';
import { runWhileCurrent, toRange } from '../documents/motionDocument';
import type { DocumentContext } from '../documents/startDocuments';
import { logFailure } from '../log';
import { GO_TO_FRAME } from './frameCommands';

const INTERVAL_MILLISECONDS = 30;

/** Refreshes at first and soon after any of the events, once for a burst of them such as a scroll's. */
function refreshOn(
  activity: string,
  refresh: () => Promise<unknown>,
  ...events: vscode.Event<unknown>[]
): vscode.Disposable {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const request = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      refresh().catch((error: unknown) => logFailure(activity, error));
    }, INTERVAL_MILLISECONDS);
  };
  request();
  // A change of language opens the document again.
  const all = [
    ...events,
    vscode.window.onDidChangeTextEditorSelection,
    vscode.workspace.onDidOpenTextDocument,
  ];
  return vscode.Disposable.from(
    { dispose: () => clearTimeout(timer) },
    ...all.map((event) => event(request)),
  );
}

/** Names the cursor's frame, time, joint and channel in the status bar. */
export function registerPlaceStatus({ documents, factsOf, overrides }: DocumentContext): vscode.Disposable {
  // Leftmost of the right-hand items, so that its changing width moves none of the others.
  const item = vscode.window.createStatusBarItem('mocap.place', vscode.StatusBarAlignment.Right, 102);
  item.name = t`Mocap Frame`;
  item.command = GO_TO_FRAME;
  item.tooltip = t`Go to Frame`;
  let shownFor: vscode.TextEditor | undefined;

  async function show(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    // A long file takes a while to read, and another file's place must not stand for it meanwhile.
    if (editor !== shownFor) item.hide();
    const motion = editor && (await documents.get(editor.document));
    if (editor !== vscode.window.activeTextEditor) return;
    if (!editor || !motion || motion.model.clip.frameCount === 0) return item.hide();
    const { clip, sourceMap } = motion.model;
    const place = sourceMap.locate(motion.lines, editor.selection.active);
    const text = placeStatus(clip, place, factsOf(motion).frameRate);
    item.text = plainLabel(text);
    item.accessibilityInformation = { label: text, role: 'button' };
    item.show();
    shownFor = editor;
  }

  const events = [vscode.window.onDidChangeActiveTextEditor, documents.onDidChange, overrides.onDidChange];
  return vscode.Disposable.from(refreshOn('Naming the place of the cursor', show, ...events), item);
}

const TINT_SETTING = 'mocap.rows.tintJoints';

/** What an editor was last sent. */
interface Painted {
  readonly turn: number;
  readonly frames: SplitFrames;
  readonly version: number;
  readonly isTinted: boolean;
  readonly jointIndex?: number;
  readonly channelIndex?: number;
}

/** Tints alternate joints and highlights the cursor's, in the rows that each editor shows. */
export function registerRowDecorations({ documents }: DocumentContext): vscode.Disposable {
  // A text colour costs the editor little. It measures each background on the page, and tints are thousands.
  const tint = createType({ color: new vscode.ThemeColor('mocap.alternateJointForeground') });
  const joint = createType(background('mocap.activeJointBackground'));
  const channel = createType({
    ...background('mocap.activeChannelBackground'),
    outline: '1px dotted transparent',
    outlineColor: new vscode.ThemeColor('contrastActiveBorder'),
  });
  const painted = new WeakMap<vscode.TextEditor, Painted>();
  let turnCount = 0;

  async function paint(editor: vscode.TextEditor): Promise<void> {
    const motion = await documents.get(editor.document);
    if (!motion) {
      if (painted.delete(editor)) for (const type of [tint, joint, channel]) editor.setDecorations(type, []);
      return;
    }
    const { model, lines, version, document } = motion;
    const visible = editor.visibleRanges.map(({ start, end }) => [start.line, end.line] as const);
    const turn = ++turnCount;
    // It gives way to a later turn just once that has painted, or a long scroll would never get its marks.
    const frames = await runWhileCurrent(
      motion,
      splitVisibleFrames(model, lines, visible, painted.get(editor)?.frames),
      () => (painted.get(editor)?.turn ?? 0) < turn,
    );
    if (!frames) return;
    const last = painted.get(editor);
    const { jointIndex, channelIndex } = model.sourceMap.locate(lines, editor.selection.active);
    const isTinted = vscode.workspace.getConfiguration(undefined, document).get(TINT_SETTING, true);
    painted.set(editor, { turn, frames, version, isTinted, jointIndex, channelIndex });

    // An edit moves decorations even where it leaves the same text.
    const isSameText = last?.version === version && isSameSplit(last.frames, frames);
    if (!isSameText || last.isTinted !== isTinted)
      editor.setDecorations(tint, isTinted ? tintRanges(frames).map(toRange) : []);
    if (isSameText && last.jointIndex === jointIndex && last.channelIndex === channelIndex) return;
    const highlights = highlightRanges(frames, { jointIndex, channelIndex });
    editor.setDecorations(joint, highlights.joint.map(toRange));
    editor.setDecorations(channel, highlights.channel.map(toRange));
  }

  const refreshing = refreshOn(
    'Marking rows',
    () => Promise.all(vscode.window.visibleTextEditors.map(paint)),
    vscode.window.onDidChangeVisibleTextEditors,
    vscode.window.onDidChangeTextEditorVisibleRanges,
    vscode.workspace.onDidChangeConfiguration,
    documents.onDidChange,
  );
  return vscode.Disposable.from(refreshing, tint, joint, channel);
}

function createType(options: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  return vscode.window.createTextEditorDecorationType({ ...options, rangeBehavior });
}

function background(colorId: string): vscode.DecorationRenderOptions {
  return { backgroundColor: new vscode.ThemeColor(colorId), borderRadius: '2px' };
}
