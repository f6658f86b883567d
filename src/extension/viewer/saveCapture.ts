import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { stemOf } from '../../core/formats';
import { fileNameOf } from '../documents/uris';
import { writeOutput } from '../files/writeWholeFile';
import { saveAsked, suggestedUri } from '../saveAsked';
import type { ViewerContext } from './viewerContext';

const FILTER_NAMES = {
  png: t`PNG image`,
  gif: t`GIF animation`,
  mp4: t`MP4 video`,
  webm: t`WebM video`,
  csv: 'CSV',
};

/** Asks where each finished capture or table goes, and writes it. */
export function registerCapture({ viewers }: ViewerContext): vscode.Disposable {
  return viewers.onDidReceive((message, session) => {
    if (message.type !== 'save') return undefined;
    const { extension, bytes } = message;
    const source = session.content?.uri;
    const stem = source ? stemOf(fileNameOf(source)) : 'capture';
    const isTable = extension === 'csv';
    // A CSV with the trial's own name is often the lab's export of it.
    const suggested = suggestedUri(source, `${stem}${isTable ? '-cycles' : ''}.${extension}`);
    const filters = { [FILTER_NAMES[extension]]: [extension] };
    return saveAsked({ noun: isTable ? t`table` : t`capture`, suggested, filters }, (target) =>
      writeOutput(target, bytes, source && [source]),
    );
  });
}
