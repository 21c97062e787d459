import { systemClock } from '@dueq/core/time/clock.ts'
import type { Alarm } from './alarm.ts'

/** The queue's part in a ring. Neither method rejects. */
export interface QueueSide {
  /** Does a slice of what is due, and sets the next time. */
  wakeUp(): Promise<void>
  /** Resolves when the work that it has started is done. */
  idle(): Promise<void>
}

/**
 * Handles one ring of the alarm. It lasts as long as the queue's work, to keep the object alive, but
 * no longer than until the next is due: alarms do not overlap, and each has limited time. The work
 * goes on meanwhile. The owner's handler is always waited for, and a timer then wakes the queue.
 */
export async function ring(
  alarm: Alarm,
  queue: QueueSide,
  runOwner: (() => Promise<void>) | undefined,
): Promise<void> {
  let isOwnerRunning = runOwner !== undefined
  let cancelTimer: (() => void) | undefined
  const nextIsDue = new Promise<void>((resolve) => {
    const onTime = (): void => {
      if (isOwnerRunning) {
        alarm.queueAt = Infinity
        void queue.wakeUp()
      } else resolve()
    }
    alarm.onMove = () => {
      cancelTimer?.()
      const at = Math.min(alarm.queueAt, isOwnerRunning ? Infinity : alarm.owner.ownerAt)
      if (at !== Infinity) cancelTimer = systemClock.setTimer(onTime, Math.max(1, at - Date.now()))
    }
  })
  try {
    alarm.expend()
    // First, so that the queue's next time is known before the owner can move the alarm.
    await queue.wakeUp()
    await runOwner?.()
    isOwnerRunning = false
    alarm.update()
    await Promise.race([queue.idle(), nextIsDue])
  } finally {
    cancelTimer?.()
    alarm.onMove = undefined
  }
}
