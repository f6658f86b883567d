import type { LineEdit } from '../formats/text/textModel';
import type { TextEdit } from '../model/textEdit';

/** The one edit that covers all the changes. Each change's range refers to the text that those before it leave. */
export function foldChanges(changes: readonly TextEdit[]): LineEdit | undefined {
  let folded: LineEdit | undefined;
  for (const { range, text } of changes) {
    const edit = {
      firstLine: range.start.line,
      removed: range.end.line - range.start.line + 1,
      inserted: (text.match(/\r\n?|\n/g)?.length ?? 0) + 1,
    };
    folded = folded ? compose(folded, edit) : edit;
  }
  return folded;
}

function compose(earlier: LineEdit, later: LineEdit): LineEdit {
  const firstLine = Math.min(earlier.firstLine, later.firstLine);
  // Counted in the text between the two edits.
  const covered = Math.max(earlier.firstLine + earlier.inserted, later.firstLine + later.removed) - firstLine;
  return {
    firstLine,
    removed: covered - earlier.inserted + earlier.removed,
    inserted: covered - later.removed + later.inserted,
  };
}
