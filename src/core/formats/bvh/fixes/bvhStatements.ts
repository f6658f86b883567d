import { splitStatements, type Statement } from '../statements';
import type { Finding } from '../../text/findings';
import { headerLineCountOf } from '../../text/textModel';
import { firstIndexWhere } from '../../../model/firstIndexWhere';
import type { FixContext } from '../../text/fixes/fix';

/** The statements from the first joint to the first row. */
export function headerOf(context: FixContext): Statement[] {
  return context.once('header', () => {
    const { model, lines } = context;
    const first = model.sourceMap.joints.at(0)?.range.start.line ?? lines.lineCount;
    const end = headerLineCountOf(model, lines);
    return Array.from({ length: Math.max(0, end - first) }, (_, i) =>
      splitStatements(lines.lineAt(first + i), first + i),
    ).flat();
  });
}

export function statementAt({ line, start }: Finding, context: FixContext): Statement | undefined {
  const statements = context.latest('statements', line, () =>
    splitStatements(context.lines.lineAt(line), line),
  );
  return statements[firstIndexWhere(statements.length, (index) => statements[index].head.start > start) - 1];
}
