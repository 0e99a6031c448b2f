export const callRequests = {};

export interface CallAnswers {}

export type CallEvent = never;
