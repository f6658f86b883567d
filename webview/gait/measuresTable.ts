import { t } from '@vscode/l10n';
import { html, type TemplateResult } from 'lit';
import type { GaitMeasures } from '../../src/core/analysis/gait/gait';
import type { FoundGait } from '../../src/core/queries/gaitAnswer';

// prettier-ignore
const ROWS: readonly { key: keyof GaitMeasures; name: string; unit: string; factor?: number; digits: number }[] = [
  { key: 'strideCount', name: t`Strides`, unit: '', digits: 0 },
  { key: 'cadence', name: t`Cadence`, unit: t`steps/min`, digits: 0 },
  { key: 'speed', name: t`Speed`, unit: 'm/s', digits: 2 },
  { key: 'strideLength', name: t`Stride length`, unit: 'm', digits: 2 },
  { key: 'strideSeconds', name: t`Stride time`, unit: 's', digits: 2 },
  { key: 'stanceShare', name: t`Stance`, unit: '%', factor: 100, digits: 0 },
  { key: 'footSlide', name: t`Foot slide`, unit: 'cm/s', factor: 100, digits: 1 },
];

export function measuresTable({ measures }: FoundGait): TemplateResult {
  const row = ({ key, name, unit, factor = 1, digits }: (typeof ROWS)[number]): TemplateResult =>
    html`<tr>
      <th scope="row">${name} <small>${unit}</small></th>
      ${[measures, measures.left, measures.right].map(
        ({ [key]: value }) => html`<td>${value === undefined ? '–' : (value * factor).toFixed(digits)}</td>`,
      )}
    </tr>`;
  return html`<table aria-label=${t`Gait measures`}>
    <tr>
      <td></td>
      <th scope="col">${t`Both`}</th>
      <th scope="col"><i class="swatch left"></i> ${t`Left`}</th>
      <th scope="col"><i class="swatch right"></i> ${t`Right`}</th>
    </tr>
    ${ROWS.map(row)}
  </table>`;
}
