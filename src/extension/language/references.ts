import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { counted } from '../../core/formats/text/phrases';
import {
  definitionOf,
  type FrameReferences,
  MAX_REFERENCED_FRAMES,
  referencesInFrames,
  referencesInHeader,
  subjectAt,
  subjectIn,
} from '../../core/language/references';
import type { TextRange } from '../../core/model/textRange';
import { runWhileCurrent, toRange } from '../documents/motionDocument';
import { definingFile, takeSnapshot } from '../documents/snapshot';
import { logFailure } from '../log';
import type { DocumentContext } from '../documents/startDocuments';

const NOTICE_MILLISECONDS = 10_000;

export function definitionProvider({ documents }: DocumentContext): vscode.DefinitionProvider {
  return {
    async provideDefinition(document, position, token): Promise<vscode.LocationLink[] | undefined> {
      const motion = await documents.unchanged(document);
      const subject = motion && subjectAt(motion.model, motion.lines, position);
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

export function referenceProvider({ documents, pairings }: DocumentContext): vscode.ReferenceProvider {
  return {
    async provideReferences(document, position, { includeDeclaration }, token) {
      const motion = await documents.unchanged(document);
      if (!motion) return undefined;
      const subject = subjectAt(motion.model, motion.lines, position);
      if (!subject) return undefined;
      const own = await runWhileCurrent(
        motion,
        referencesInFrames(motion.model, motion.lines, subject, { aroundLine: position.line }),
        () => !token.isCancellationRequested,
      );
      if (!own) return undefined;
      const inFrames: (FrameReferences & { readonly uri: vscode.Uri })[] = [{ uri: document.uri, ...own }];
      const skeleton = await definingFile(motion, token);
      const defined = subjectIn(skeleton.model, motion.model, subject);
      const inHeader = defined ? referencesInHeader(skeleton.model, defined, includeDeclaration) : [];

      const motions = await pairings.motionsOf(document.uri, motion.format);
      const maxFrames = motions.length > 0 ? Math.ceil(MAX_REFERENCED_FRAMES / motions.length) : undefined;
      let unreadCount = 0;
      for (const { uri, format } of motions) {
        try {
          const { model, lines, run } = await takeSnapshot(uri, format, token, skeleton.model.clip);
          const used = subjectIn(model, skeleton.model, subject);
          if (used)
            inFrames.push({ uri, ...(await run(referencesInFrames(model, lines, used, { maxFrames }))) });
        } catch (error) {
          if (token.isCancellationRequested) return undefined;
          logFailure(`Finding references in ${uri.toString(true)}`, error);
          unreadCount++;
        }
      }

      const scope = maxFrames
        ? t`the first ${counted(maxFrames, 'frame')} of each motion`
        : t`the nearest ${MAX_REFERENCED_FRAMES} frames`;
      const notices = [
        ...(inFrames.some(({ isCut }) => isCut) ? [t`References cover ${scope}.`] : []),
        ...(unreadCount > 0 ? [t`${counted(unreadCount, 'motion')} could not be searched.`] : []),
      ];
      if (notices.length > 0) vscode.window.setStatusBarMessage(notices.join(' '), NOTICE_MILLISECONDS);
      return [{ uri: skeleton.uri, ranges: inHeader }, ...inFrames].flatMap(locationsOf);
    },
  };
}

function locationsOf({ uri, ranges }: { uri: vscode.Uri; ranges: readonly TextRange[] }): vscode.Location[] {
  return ranges.map((range) => new vscode.Location(uri, toRange(range)));
}
