/** What a viewer that is fed from a file on disk, and its host, say beyond protocol.ts. */
import type { HostAction } from './protocol';

/** Asks for the shown file's text. */
export const SHOW_TEXT = 'showText' as string as HostAction;

/** Codes of a clip's first problem where the clip is not the file as it is now. The viewer shows them as a banner. */
export const STILL_READING = 'still-reading';
export const EARLIER_VERSION = 'earlier-version';
