import { MAX_JSON_VALUES } from '../common/json/parse.ts';

/** What can be read. Any size can be written, since a result must never be dropped. */
export const STATE_LIMITS = {
  /** The journal holds the whole state in one string, which can have 512 MB. */
  megabytes: 400,
  values: MAX_JSON_VALUES,
};
