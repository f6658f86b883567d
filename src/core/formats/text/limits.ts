import { t } from '@vscode/l10n';

/** Past one of these, reading stops with `limit-exceeded`. docs/limits.md lists them. */
export const TEXT_LIMITS = {
  joints: 10_000,
  nesting: 1_000,
  channels: 60_000,
  dofs: 16,
  lineCharacters: 4_000_000,
  headerCharacters: 16_000_000,
  headerLines: 500_000,
  statements: 200_000,
  values: 500_000_000,
  /** Held values take memory but no text. Beyond `freeValues`, each value needs this much text behind it. */
  charactersPerValue: 0.25,
  freeValues: 8_000_000,
} as const;

/** Thrown inside a reader to stop it, and turned into a problem before it leaves. */
export class LimitExceeded extends Error {
  constructor(limit: number, things: string) {
    super(
      t`Found more than ${limit.toLocaleString('en')} ${things}, which is the limit. Reading stopped here.`,
    );
  }
}

export function checkMarkerLimit(markerCount: number): void {
  if (markerCount > TEXT_LIMITS.joints) throw new LimitExceeded(TEXT_LIMITS.joints, t`markers`);
}

/** Gaps take memory but no text once they are read out, so the text bounds how many values there may be. */
export function maxValueCount(characterCount: number): number {
  const { values, freeValues, charactersPerValue } = TEXT_LIMITS;
  return Math.min(values, freeValues + characterCount / charactersPerValue);
}

export function checkValueLimit(valueCount: number, characterCount: number): void {
  if (valueCount > TEXT_LIMITS.values) throw new LimitExceeded(TEXT_LIMITS.values, t`values`);
  if (valueCount > maxValueCount(characterCount))
    throw new LimitExceeded(TEXT_LIMITS.freeValues, t`values that the rows leave out`);
}

/** Runs a reader's steps until one of them passes a limit. */
export class LimitGuard {
  hasStopped = false;

  constructor(private readonly report: (message: string) => void) {}

  run<Result>(step: () => Result): Result | undefined {
    try {
      return this.hasStopped ? undefined : step();
    } catch (error) {
      if (!(error instanceof LimitExceeded)) throw error;
      this.hasStopped = true;
      this.report(error.message);
      return undefined;
    }
  }
}
