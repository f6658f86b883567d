import * as vscode from 'vscode';
import type { Validation } from '../../core/pfnn/validation';
import { VALIDATION_SCHEME } from '../../protocol';
import { comparisonIn } from '../compare/viewerComparison';
import { fileNameOf } from '../documents/uris';
import { plainLabel } from '../dialogs';
import type { ViewerContext } from '../viewer/viewerContext';
import { ViewerSession } from '../viewer/viewerSession';

async function pickValidation(validations: readonly Validation[]): Promise<Validation | undefined> {
  if (validations.length < 2) return validations.at(0);
  const items = validations.map((validation) => ({
    label: plainLabel(validation.name),
    description: vscode.l10n.t('{0} frames', validation.truth.frameCount),
    validation,
  }));
  return (
    await vscode.window.showQuickPick(items, { placeHolder: vscode.l10n.t('The held-out clip to show') })
  )?.validation;
}

/** A viewer of its own, in which a held-out clip is the reference and the model's rollout is compared with it. */
export async function showValidation(
  validations: readonly Validation[],
  context: ViewerContext,
): Promise<void> {
  const validation = await pickValidation(validations);
  if (!validation) return;
  const uri = vscode.Uri.from({ scheme: VALIDATION_SCHEME, path: `/${validation.name}` });
  const title = vscode.l10n.t('Validation {0}', fileNameOf(uri));
  const panel = vscode.window.createWebviewPanel('mocap.validation', title, vscode.ViewColumn.Active);
  const session = new ViewerSession(panel, context, { act: () => undefined });
  // Just once: a page that comes back from hiding has its own view.
  const opening = session.page.onDidReceive(({ type }) => {
    if (type !== 'ready') return;
    opening.dispose();
    session.send(() => ({ type: 'validation' }));
  });
  session.show({ uri, clip: validation.truth, problems: [] });
  const predicted = vscode.Uri.joinPath(uri, 'rollout');
  await comparisonIn(session, uri, context.overrides).add([
    {
      id: predicted.toString(),
      uri: predicted,
      title: vscode.l10n.t('Rollout'),
      read: () => Promise.resolve({ file: predicted, clip: validation.network, problems: [] }),
      watch: () => vscode.Disposable.from(),
    },
  ]);
}
