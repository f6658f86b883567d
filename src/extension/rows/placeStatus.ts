import * as vscode from 'vscode';
import { placeStatus } from '../../core/language/placeStatus';
import type { LanguageContext } from '../language/languageContext';
import { plainLabel } from '../language/plainLabel';
import { GO_TO_FRAME } from './frameCommands';
import { Refresher } from './refresher';

/** Names the cursor's frame, time, joint and channel in the status bar. */
export function registerPlaceStatus(language: LanguageContext): vscode.Disposable {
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
    language.onDidChangeFacts(refresher.request),
  );
}
