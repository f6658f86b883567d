const TEXT_FIELD = ':is(input, textarea):read-write';
/** By key code, as VS Code matches them: unlike `key`, that is the same under a Cyrillic or Greek layout. */
const COMMANDS: Partial<Record<number, 'selectAll' | 'redo' | 'undo'>> = {
  65: 'selectAll',
  89: 'redo',
  90: 'undo',
};

/**
 * Keeps Undo, Redo and Select All within the text field that has the focus. VS Code listens on the window: it would
 * undo the last edit to the file, and select all a moment late, after more has been typed. A field with
 * `data-undo="file"` leaves Undo and Redo to VS Code.
 */
export function keepKeysInTextFields(): void {
  document.addEventListener('keydown', (event) => {
    const { target, keyCode, ctrlKey, metaKey, altKey, shiftKey } = event;
    const command = COMMANDS[keyCode];
    // On macOS, Ctrl+A and Ctrl+Y are keys for editing text.
    const isChord = navigator.userAgent.includes('Macintosh') ? metaKey : ctrlKey;
    if (!command || !isChord || altKey || (shiftKey && command !== 'undo')) return;
    if (!(target instanceof HTMLElement) || !target.matches(TEXT_FIELD)) return;
    if (command !== 'selectAll' && target.dataset.undo === 'file') return;
    event.stopPropagation();
    // On macOS the desktop app leaves these keys to its Edit menu, so the browser's own handling will not do.
    event.preventDefault();
    document.execCommand(shiftKey ? 'redo' : command);
  });
}
