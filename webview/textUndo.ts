// VS Code goes by these codes too. Unlike `key`, they are the same under a Cyrillic or Greek layout.
const KEY_CODE_Y = 89;
const KEY_CODE_Z = 90;
const TEXT_FIELD = ':is(input, textarea):read-write:not([data-undo="file"])';

/**
 * Makes the undo and redo keys work on the typing in every text field of the page. VS Code listens on the window,
 * cancels them and undoes the last edit to the file. A field with `data-undo="file"` leaves them to VS Code.
 */
export function undoTypingInFields(): void {
  document.addEventListener('keydown', (event) => {
    const { target, keyCode, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (!(ctrlKey || metaKey) || altKey || (keyCode !== KEY_CODE_Z && keyCode !== KEY_CODE_Y)) return;
    if (!(target instanceof Element) || !target.matches(TEXT_FIELD)) return;
    event.stopPropagation();
    // On macOS the desktop app leaves these keys to its Edit menu, so the browser's own handling will not do.
    event.preventDefault();
    document.execCommand(keyCode === KEY_CODE_Y || shiftKey ? 'redo' : 'undo');
  });
}
