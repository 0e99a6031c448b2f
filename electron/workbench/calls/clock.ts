const MAX_DRIFT_MS = 3;
let origin = performance.timeOrigin;

/** The wall clock that providers stamp their logs with, to a fraction of a millisecond. */
export function preciseNow(): number {
  const [elapsed, wall] = [performance.now(), Date.now()];
  // The two part when the machine sleeps or its clock is set.
  if (Math.abs(origin + elapsed - wall) > MAX_DRIFT_MS) origin = wall + 0.5 - performance.now();
  return origin + elapsed;
}
