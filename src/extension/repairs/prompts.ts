import * as vscode from 'vscode';
import { POSITIVE_NUMBER, UP_AXES } from '../../core/language/repairTerms';
import { sourceText } from '../../core/model/wording';
import type { Fact, LengthUnit, UpAxis } from '../../core/model/clip';
import { LENGTH_UNITS } from '../../core/model/units';
import { upAxisName } from '../../core/model/upAxis';
import { type Choice, pick } from '../dialogs';

/** Accepting the suggestion gives it back exactly, although it is shown rounded. */
export async function askPositive(
  title: string,
  prompt: string,
  suggestion: number,
): Promise<number | undefined> {
  const shown = String(Number(suggestion.toPrecision(5)));
  const text = await vscode.window.showInputBox({
    title,
    prompt,
    value: shown,
    validateInput: (typed) =>
      POSITIVE_NUMBER.parse(typed) ? undefined : vscode.l10n.t('Expected {0}.', POSITIVE_NUMBER.expected),
  });
  if (text === undefined) return undefined;
  return text === shown ? suggestion : POSITIVE_NUMBER.parse(text);
}

/** Asks what a fact is, unless the file states it, and then what it should become. */
async function askChange<T>(
  title: string,
  noun: string,
  fact: Fact<T>,
  values: readonly T[],
  nameOf: (value: T) => string,
): Promise<{ from: T; to: T } | undefined> {
  const besides = (other: T): Choice<T>[] =>
    values.map((value) => ({ label: nameOf(value), value })).filter(({ label }) => label !== nameOf(other));
  const current = { label: nameOf(fact.value), description: sourceText(fact), value: fact.value };
  const from =
    fact.source === 'stated'
      ? fact.value
      : await pick(title, vscode.l10n.t('The file states no {0}. Which does it have now?', noun), [
          current,
          ...besides(fact.value),
        ]);
  if (from === undefined) return undefined;
  const to = await pick(
    title,
    vscode.l10n.t('Change the {0} from {1} to', noun, nameOf(from)),
    besides(from),
  );
  return to === undefined ? undefined : { from, to };
}

export function askUnits(unit: Fact<LengthUnit>): Promise<{ from: LengthUnit; to: LengthUnit } | undefined> {
  return askChange<LengthUnit>(
    vscode.l10n.t('Change Units'),
    vscode.l10n.t('unit'),
    unit,
    Object.values(LENGTH_UNITS),
    ({ name }) => name,
  );
}

export function askUpAxes(up: Fact<UpAxis>): Promise<{ from: UpAxis; to: UpAxis } | undefined> {
  return askChange(vscode.l10n.t('Change Up Axis'), vscode.l10n.t('up axis'), up, UP_AXES, upAxisName);
}
