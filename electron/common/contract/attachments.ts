export const attachmentRequests = {};

export interface AttachmentAnswers {}

export type AttachmentEvent = never;
