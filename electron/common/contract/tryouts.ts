export const tryoutRequests = {};

export interface TryoutAnswers {}

export type TryoutEvent = never;
