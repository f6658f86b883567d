import * as vscode from 'vscode';
import { amcFormat } from '../../core/formats/acclaim/amcFormat';
import { counted } from '../../core/formats/text/phrases';
import { subjectAt, subjectIn } from '../../core/language/definition';
import {
  MAX_REFERENCED_FRAMES,
  referencesInFrames,
  referencesInHeader,
  type FrameReferences,
} from '../../core/language/references';
import { runSliced } from '../../core/model/slices';
import type { TextRange } from '../../core/model/textRange';
import { hostSlicer } from '../documents/hostSlicer';
import { isCurrent } from '../documents/motionDocument';
import { takeSnapshot } from '../documents/snapshot';
import { logFailure } from '../log';
import { definingFile } from './definition';
import type { LanguageContext } from './languageContext';
import { toRange } from './ranges';

const NOTICE_MILLISECONDS = 10_000;

export function referenceProvider({ documents, pairings }: LanguageContext): vscode.ReferenceProvider {
  return {
    async provideReferences(document, position, { includeDeclaration }, token) {
      const { version } = document;
      const motion = await documents.get(document);
      if (motion?.version !== version) return undefined;
      const subject = subjectAt(motion.model, motion.lines, position);
      if (!subject) return undefined;
      const own = await runSliced(
        referencesInFrames(motion.model, motion.lines, subject, { aroundLine: position.line }),
        hostSlicer(() => isCurrent(motion) && !token.isCancellationRequested),
      );
      if (!own) return undefined;
      const inFrames: (FrameReferences & { readonly uri: vscode.Uri })[] = [{ uri: document.uri, ...own }];
      const skeleton = await definingFile(motion, token);
      const defined = subjectIn(skeleton.model, motion.model, subject);
      const inHeader = defined ? referencesInHeader(skeleton.model, defined, includeDeclaration) : [];

      const motions = document.languageId === 'asf' ? await pairings.motionsOf(document.uri) : [];
      const maxFrames = motions.length > 0 ? Math.ceil(MAX_REFERENCED_FRAMES / motions.length) : undefined;
      let unreadCount = 0;
      for (const uri of motions) {
        try {
          const { model, lines, run } = await takeSnapshot(uri, amcFormat, token, skeleton.model.clip);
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
        ? vscode.l10n.t('the first {0} of each motion', counted(maxFrames, 'frame'))
        : vscode.l10n.t('the nearest {0} frames', MAX_REFERENCED_FRAMES);
      const notices = [
        ...(inFrames.some(({ isCut }) => isCut) ? [vscode.l10n.t('References cover {0}.', scope)] : []),
        ...(unreadCount > 0
          ? [vscode.l10n.t('{0} could not be searched.', counted(unreadCount, 'motion'))]
          : []),
      ];
      if (notices.length > 0) vscode.window.setStatusBarMessage(notices.join(' '), NOTICE_MILLISECONDS);
      return [{ uri: skeleton.uri, ranges: inHeader }, ...inFrames].flatMap(locationsOf);
    },
  };
}

function locationsOf({ uri, ranges }: { uri: vscode.Uri; ranges: readonly TextRange[] }): vscode.Location[] {
  return ranges.map((range) => new vscode.Location(uri, toRange(range)));
}
