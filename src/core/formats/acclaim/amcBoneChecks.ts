import { t } from '@vscode/l10n';
import type { Findings } from '../text/findings';
import { nearestName } from '../text/nearestName';
import { counted, listed, quoted } from '../text/phrases';
import type { Span, Word } from '../text/words';

export interface NamedLine {
  readonly line: number;
  readonly name: Word;
}

/** Which bones a frame's lines name, where that is not each bone once. */
export interface FrameBones {
  readonly opening: { readonly line: number; readonly span: Span };
  readonly knownCount: number;
  readonly unknown: readonly NamedLine[];
  readonly repeated: readonly NamedLine[];
  /** Bones with dofs and no line. */
  readonly absent: readonly string[];
}

const MIN_FOR_A_MISMATCH = 3;
/** In one frame. Each stray line is compared with every name, so without a bound a wide skeleton takes minutes. */
const MAX_COMPARISONS = 4000;

/** A misspelt or doubled name leaves a bone absent as well. That is one cause, and is reported once. */
export function checkFrameBones(
  frame: FrameBones,
  allNames: readonly string[],
  isFullySpecified: boolean,
  findings: Findings,
): void {
  const { opening, knownCount, unknown, repeated } = frame;
  if (unknown.length >= MIN_FOR_A_MISMATCH && unknown.length > knownCount) {
    const names = unknown.map(({ name }) => name.text);
    const message = findings.cachedMessage(
      `skeleton-mismatch ${names.join('\n')}`,
      () =>
        t`Found ${counted(unknown.length, 'bone')} that the skeleton lacks (${listed(names.map(quoted))}); expected its own. This motion seems made for another ASF.`,
    );
    findings.add('skeleton-mismatch', unknown[0].line, unknown[0].name, message, '');
    return;
  }

  const absent = [...frame.absent];
  const accountsForAll = unknown.length + repeated.length === absent.length;
  let searchCount = Math.ceil(MAX_COMPARISONS / allNames.length);
  const takeAbsent = ({ text }: Word): string | undefined => {
    if (--searchCount < 0) return undefined;
    const nearest = nearestName(text, absent);
    return nearest && (nearest.isClose || accountsForAll) ? absent.splice(nearest.index, 1)[0] : undefined;
  };
  for (const { line, name } of unknown) {
    const nearest =
      takeAbsent(name) ??
      (searchCount < 0 ? undefined : allNames[nearestName(name.text, allNames)?.index ?? 0]);
    const message = findings.cachedMessage(`unknown-bone ${name.text}\n${nearest ?? ''}`, () => {
      const hint = nearest === undefined ? '' : t` The nearest is ${quoted(nearest)}.`;
      return t`Found the bone ${quoted(name.text)}; expected one from the skeleton.${hint}`;
    });
    findings.add('unknown-bone', line, name, message, name.text);
  }
  for (const { line, name } of repeated) {
    const meant = isFullySpecified ? takeAbsent(name) : undefined;
    const message = findings.cachedMessage(`repeated-bone ${name.text}\n${meant ?? ''}`, () => {
      const expected = meant === undefined ? t`each bone once` : t`${quoted(meant)}, which it lacks`;
      return t`Found ${quoted(name.text)} again in this frame; expected ${expected}.`;
    });
    findings.add('repeated-bone', line, name, message);
  }
  if (isFullySpecified && absent.length > 0) {
    const message = findings.cachedMessage(
      `missing-bone ${absent.join('\n')}`,
      () => t`This frame lacks ${listed(absent.map(quoted))}; expected a line for every bone with a dof.`,
    );
    findings.add('missing-bone', opening.line, opening.span, message);
  }
}
