import * as vscode from 'vscode';
import {
  highlightRanges,
  isSameSplit,
  splitVisibleFrames,
  tintRanges,
  type SplitFrames,
} from '../../core/language/rowMarks';
import { runSliced } from '../../core/model/slices';
import { hostSlicer } from '../documents/hostSlicer';
import { isCurrent } from '../documents/motionDocument';
import type { LanguageContext } from '../language/languageContext';
import { toRange } from '../language/ranges';
import { Refresher } from './refresher';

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
export function registerRowDecorations({ documents }: LanguageContext): vscode.Disposable {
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
    const frames = await runSliced(
      splitVisibleFrames(model, lines, visible, painted.get(editor)?.frames),
      hostSlicer(() => isCurrent(motion) && (painted.get(editor)?.turn ?? 0) < turn),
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
export function highlightProvider({ documents }: LanguageContext): vscode.DocumentHighlightProvider {
  return {
    async provideDocumentHighlights(document, position) {
      const { version } = document;
      const motion = await documents.get(document);
      if (motion?.version !== version) return undefined;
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
