import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { MotionPlace } from '../../core/formats/text/textModel';
import {
  findFrame,
  type FrameAnswer,
  type FrameMove,
  frameRangeText,
  moveToFrame,
  stepFrame,
} from '../../core/language/frameNavigation';
import { type MotionDocument, toRange } from '../documents/motionDocument';
import type { DocumentContext } from '../documents/startDocuments';
import type { Commands } from '../lazyArea';
import { notify } from '../notify';

export const GO_TO_FRAME = 'mocap.goToFrame';

interface LastMove {
  readonly version: number;
  readonly position: vscode.Position;
  readonly place: MotionPlace;
}

export function frameCommands({
  documents,
  factsOf,
}: DocumentContext): Commands<typeof GO_TO_FRAME | 'mocap.nextFrame' | 'mocap.previousFrame'> {
  const lastMoves = new WeakMap<vscode.TextEditor, LastMove>();

  /** While the cursor stays where a move left it, the channel outlives a frame that lacks it. */
  function placeOf(editor: vscode.TextEditor, { model, lines, version }: MotionDocument): MotionPlace {
    const { active } = editor.selection;
    const last = lastMoves.get(editor);
    const isUnmoved = last?.version === version && last.position.isEqual(active);
    return isUnmoved ? last.place : model.sourceMap.locate(lines, active);
  }

  function apply(
    editor: vscode.TextEditor,
    move: FrameMove | undefined,
    how: vscode.TextEditorRevealType,
  ): void {
    if (!move) return;
    const range = toRange(move.range);
    lastMoves.set(editor, { version: editor.document.version, position: range.start, place: move.place });
    editor.selection = new vscode.Selection(range.start, range.start);
    editor.revealRange(range, how);
  }

  async function step(direction: 1 | -1): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const motion = editor && (await documents.get(editor.document));
    if (!editor || !motion) return;
    const move = stepFrame(motion.model, motion.lines, placeOf(editor, motion), direction);
    apply(editor, move, vscode.TextEditorRevealType.Default);
  }

  function answer(motion: MotionDocument, query: string): FrameAnswer {
    return findFrame(motion.model.clip, factsOf(motion).frameRate, query);
  }

  function ask(motion: MotionDocument): Thenable<string | undefined> {
    return vscode.window.showInputBox({
      title: t`Go to Frame`,
      prompt: t`A frame from ${frameRangeText(motion.model.clip)}, or a time.`,
      placeHolder: t`212, 1.5s or 0:03.2`,
      async validateInput(query) {
        const current = await documents.get(motion.document);
        if (!current || query.trim() === '') return undefined;
        const { frameIndex, message } = answer(current, query);
        const { Error, Info } = vscode.InputBoxValidationSeverity;
        return { message, severity: frameIndex === undefined ? Error : Info };
      },
    });
  }

  async function goToFrame(argument?: unknown): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const before = editor && (await documents.get(editor.document));
    if (!editor || !before) return notify('warning', t`Open a motion file as text to go to a frame.`);
    if (before.model.clip.frameCount === 0) return notify('warning', t`This file has no frames.`);
    const isGiven = typeof argument === 'string' || typeof argument === 'number';
    const query = isGiven ? String(argument) : await ask(before);
    // The text can change while the prompt is open.
    const motion = await documents.get(editor.document);
    if (!motion || !query?.trim()) return;
    const { frameIndex, message } = answer(motion, query);
    if (frameIndex === undefined) return notify('warning', message);
    const move = moveToFrame(motion.model, motion.lines, placeOf(editor, motion), frameIndex);
    apply(editor, move, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  return {
    [GO_TO_FRAME]: goToFrame,
    'mocap.nextFrame': () => step(1),
    'mocap.previousFrame': () => step(-1),
  };
}
