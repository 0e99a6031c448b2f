export const importRequests = {};

export interface ImportAnswers {}

export type ImportEvent = never;
