import type { HandlersOf } from '../../../common/contract/contract.ts';
import type { recordingRequests } from '../../../common/contract/recordings.ts';
import { isRecordingFile } from '../../recordings/open.ts';
import { Recordings } from '../recordings.ts';
import type { Session } from '../session.ts';

export function recordingHandlers(session: Session): HandlersOf<typeof recordingRequests> {
  const recordings = new Recordings(session);
  return {
    isRecordingFile,
    chooseRecording: () => session.desktop.choosePath({ kind: 'file', title: 'Open a recording' }),
    openRecording: (file) => recordings.open(file),
    recordingHasSecrets: ({ source }) => recordings.hasSecrets(source),
    saveRecording: (request) => recordings.save(request),
    replayChoices: ({ source }) => recordings.choices(source),
    pickReplayBinary: () => recordings.pickBinary(),
    replay: (request) => recordings.replay(request),
    cancelReplay: () => recordings.cancelReplay(),
  };
}
