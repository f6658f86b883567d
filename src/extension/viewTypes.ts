// The ids under which VS Code stores our editors and panels.
export const FILE_VIEWER = 'mocap.viewer';
export const C3D_EDITOR = 'mocap.c3d';
export const MODEL_EDITOR = 'mocap.model';
export const PREVIEW = 'mocap.preview';
export const FOLDER_VIEWER = 'mocap.folder';
export const LIBRARY = 'mocap.library';
