import * as vscode from 'vscode';
import {
  frameHints,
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

/** Runs a refresh soon after it is asked for, and once for a burst of requests such as a scroll's. */
class Refresher implements vscode.Disposable {
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly activity: string,
    private readonly refresh: () => Promise<unknown>,
  ) {}

  readonly request = (): void => {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.refresh().catch((error: unknown) => logFailure(this.activity, error));
    }, INTERVAL_MILLISECONDS);
  };

  dispose(): void {
    clearTimeout(this.timer);
  }
}

export function frameHintProvider({ documents, factsOf }: DocumentContext): vscode.InlayHintsProvider {
  return {
    async provideInlayHints(document, { start, end }) {
      const motion = await documents.unchanged(document);
      if (!motion) return undefined;
      const hints = frameHints(motion.model, motion.lines, [start.line, end.line], factsOf(motion).frameRate);
      return hints.map(({ position: { line, character }, label, side }) => {
        const hint = new vscode.InlayHint(new vscode.Position(line, character), label);
        hint.paddingRight = side === 'before';
        hint.paddingLeft = side === 'after';
        return hint;
      });
    },
  };
}

/** Names the cursor's frame, time, joint and channel in the status bar. */
export function registerPlaceStatus(language: DocumentContext): vscode.Disposable {
  const { documents, factsOf } = language;
  // Leftmost of the right-hand items, so that its changing width moves none of the others.
  const item = vscode.window.createStatusBarItem('mocap.place', vscode.StatusBarAlignment.Right, 102);
  item.name = vscode.l10n.t('Mocap Frame');
  item.command = GO_TO_FRAME;
  item.tooltip = vscode.l10n.t('Go to Frame');
  let shownFor: vscode.TextEditor | undefined;

  const refresher = new Refresher('Naming the place of the cursor', async () => {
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
  });

  refresher.request();
  return vscode.Disposable.from(
    refresher,
    item,
    vscode.window.onDidChangeActiveTextEditor(refresher.request),
    vscode.window.onDidChangeTextEditorSelection(refresher.request),
    // A change of language opens the document again.
    vscode.workspace.onDidOpenTextDocument(refresher.request),
    documents.onDidChange(refresher.request),
    language.overrides.onDidChange(refresher.request),
  );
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

  const refresher = new Refresher('Marking rows', () =>
    Promise.all(vscode.window.visibleTextEditors.map(paint)),
  );
  refresher.request();
  return vscode.Disposable.from(
    refresher,
    tint,
    joint,
    channel,
    vscode.window.onDidChangeVisibleTextEditors(refresher.request),
    vscode.window.onDidChangeTextEditorVisibleRanges(refresher.request),
    vscode.window.onDidChangeTextEditorSelection(refresher.request),
    // A change of language opens the document again.
    vscode.workspace.onDidOpenTextDocument(refresher.request),
    vscode.workspace.onDidChangeConfiguration(refresher.request),
    documents.onDidChange(refresher.request),
  );
}

/** Without an answer VS Code marks every equal number, which scatters boxes over the joint's highlight. */
export function highlightProvider({ documents }: DocumentContext): vscode.DocumentHighlightProvider {
  return {
    async provideDocumentHighlights(document, position) {
      const motion = await documents.unchanged(document);
      if (!motion) return undefined;
      return motion.model.sourceMap.locate(motion.lines, position).token?.kind === 'value' ? [] : undefined;
    },
  };
}

function createType(options: vscode.DecorationRenderOptions): vscode.TextEditorDecorationType {
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  return vscode.window.createTextEditorDecorationType({ ...options, rangeBehavior });
}

function background(colorId: string): vscode.DecorationRenderOptions {
  return { backgroundColor: new vscode.ThemeColor(colorId), borderRadius: '2px' };
}
