export const SERIES_QUERIES = {};
