import { MAX_FINDINGS_PER_CODE, type Finding } from './findings';

/** Lines `from` to `to` (excluded) were read again and gave `fresh`. Later lines moved by `shift`. */
export interface Reread {
  readonly from: number;
  readonly to: number;
  readonly shift: number;
  readonly fresh: readonly Finding[];
}

/** The first findings of each code, as many as a reader keeps, and the codes that have so many. */
function capped(findings: readonly Finding[]): { kept: readonly Finding[]; fullCodes: Finding['code'][] } {
  if (findings.length < MAX_FINDINGS_PER_CODE) return { kept: findings, fullCodes: [] };
  const counts = new Map<Finding['code'], number>();
  const kept = findings.filter(({ code }) => {
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    return count <= MAX_FINDINGS_PER_CODE;
  });
  return {
    kept,
    fullCodes: [...counts].flatMap(([code, count]) => (count < MAX_FINDINGS_PER_CODE ? [] : code)),
  };
}

/** The findings that a fresh read would give. Undefined if they may include some that were never kept. */
export function spliceFindings(
  findings: readonly Finding[],
  { from, to, shift, fresh }: Reread,
): readonly Finding[] | undefined {
  const spliced = findings.filter(({ line }) => line < from);
  for (const finding of fresh) spliced.push(finding);
  for (const finding of findings) {
    if (finding.line < to) continue;
    const { code, line, start, end, message, cause } = finding;
    spliced.push(shift === 0 ? finding : { code, line: line + shift, start, end, message, cause });
  }
  const { kept, fullCodes } = capped(spliced);
  return capped(findings).fullCodes.every((code) => fullCodes.includes(code)) ? kept : undefined;
}
