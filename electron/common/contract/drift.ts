export const driftRequests = {};

export interface DriftAnswers {}

export type DriftEvent = never;
