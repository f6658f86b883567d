// The ids under which VS Code knows our editors, panels, languages and problems.
export const FILE_VIEWER = 'mocap.viewer';
/** The same viewer, for the formats that a click opens in it. */
export const DEFAULT_VIEWER = 'mocap.defaultViewer';
export const C3D_EDITOR = 'mocap.c3d';
export const MODEL_EDITOR = 'mocap.model';
export const PREVIEW = 'mocap.preview';
export const FOLDER_VIEWER = 'mocap.folder';
export const LIBRARY = 'mocap.library';
/** The language of a file that has a format's extension, until its content has been looked at. It gives the icon. */
export const unopenedLanguageOf = (formatId: string): string => `${formatId}-unopened`;
/** Also ends the kind of the action that applies all fixes. */
export const DIAGNOSTIC_SOURCE = 'mocap';
