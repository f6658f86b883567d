import type * as vscode from 'vscode';
import { asfFormat } from '../../core/formats/acclaim/asfFormat';
import { definitionOf, subjectAt, subjectIn } from '../../core/language/definition';
import type { MotionDocument } from '../documents/motionDocument';
import { snapshotOf, takeSnapshot, type Snapshot } from '../documents/snapshot';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

/** The file that defines a document's joints: an AMC's skeleton, and else the document itself. */
export async function definingFile(
  motion: MotionDocument,
  token: vscode.CancellationToken,
): Promise<Snapshot> {
  return motion.skeletonUri ? takeSnapshot(motion.skeletonUri, asfFormat, token) : snapshotOf(motion, token);
}

export function definitionProvider({ documents }: LanguageContext): vscode.DefinitionProvider {
  return {
    async provideDefinition(document, position, token): Promise<vscode.LocationLink[] | undefined> {
      const { version } = document;
      const motion = await documents.get(document);
      if (motion?.version !== version) return undefined;
      const subject = subjectAt(motion.model, motion.lines, position);
      if (!subject) return undefined;
      const { uri, model } = await definingFile(motion, token);
      const defined = subjectIn(model, motion.model, subject);
      const range = defined && definitionOf(model, defined);
      return (
        range && [
          { originSelectionRange: toRange(subject.range), targetUri: uri, targetRange: toRange(range) },
        ]
      );
    },
  };
}
