export const MARKER_QUERIES = {};
