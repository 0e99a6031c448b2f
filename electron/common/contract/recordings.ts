export const recordingRequests = {};

export interface RecordingAnswers {}

export type RecordingEvent = never;
