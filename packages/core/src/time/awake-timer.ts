import type { Clock } from '../time/clock.ts'

const STEP_MS = 15_000
/** A timer this late has been held up by more than a busy page. */
const LATE_MS = 5000

/**
 * A timer that counts only the time for which the page runs. An ordinary one would fire the moment
 * a frozen tab or a sleeping device wakes, before the page has heard what came in meanwhile.
 * Returns a function that cancels it.
 */
export function setAwakeTimer(clock: Clock, callback: () => void, delayMs: number): () => void {
  let cancel: () => void
  const wait = (leftMs: number, isGrace: boolean): void => {
    const stepMs = Math.min(leftMs, STEP_MS)
    const dueAt = clock.now() + stepMs
    cancel = clock.setTimer(() => {
      if (leftMs > stepMs) wait(leftMs - stepMs, false)
      else if (!isGrace && clock.now() > dueAt + LATE_MS) wait(stepMs, true)
      else callback()
    }, stepMs)
  }
  wait(delayMs, false)
  return () => cancel()
}
