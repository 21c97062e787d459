import type { WatchLevel } from '../protocol/messages.ts'
import type { Link } from './link.ts'
import { onAbort } from './on-abort.ts'
import type { Topic, WaitingLine } from './waiters.ts'

export interface Wait<T> {
  waitMs: number
  signal: AbortSignal | undefined
  level: WatchLevel
  /** Asks the engine. `undefined` means "not yet". */
  ask(): Promise<T | undefined>
  /** What to wait for. It may be known only after an answer, and change with the next. */
  topic(): Topic | undefined
}

/**
 * Asks, and asks again on each promising notice, until there is an answer or the time is up. The
 * engine never acts for a waiter, so one that has gone away takes nothing.
 */
export async function waitFor<T>(link: Link, wait: Wait<T>): Promise<T | undefined> {
  const { watcher, connection, clock } = link
  const { signal, waitMs } = wait
  signal?.throwIfAborted()
  if (waitMs === 0) return wait.ask()

  const waiters = link.waiters[wait.level]
  let line: WaitingLine | undefined
  /** True if it has joined another line, and so has not heard that line's notices so far. */
  const lineUp = (): boolean => {
    const [topic, old] = [wait.topic(), line]
    if (!topic || topic.name === old?.topic.name) return false
    line = waiters.join(topic)
    if (old) waiters.leave(old)
    return true
  }
  let isTimeUp = false
  let isInterrupted = false
  let wake = (): void => {}
  const interrupt = (): void => {
    isInterrupted = true
    wake()
  }
  const timeUp = (): void => {
    isTimeUp = true
    interrupt()
  }
  // With no watch yet, the first try may make one needless; its first notice will close the gap.
  if (watcher.isActive) lineUp()
  const cleanUps = [onAbort(connection.closed, interrupt)]
  if (signal) cleanUps.push(onAbort(signal, interrupt))
  if (waitMs !== Infinity) cleanUps.push(clock.setTimer(timeUp, waitMs))
  try {
    for (;;) {
      // The last try comes after the deadline, so that "empty" is the engine's word.
      const isLast = isTimeUp
      const answer = await wait.ask()
      if (answer !== undefined || isLast) return answer
      const missed = lineUp() && watcher.latest
      const own = line as WaitingLine
      const isPromising =
        missed && (watcher.isOfAnotherQueue(missed) || (own.topic.isOffered?.(missed) ?? true))
      if (!isPromising && !isInterrupted) {
        let cancel = (): void => {}
        await new Promise<void>((resolve) => {
          wake = resolve
          cancel = own.sleep(resolve)
        })
        cancel()
      }
      signal?.throwIfAborted()
      if (own.failure) throw own.failure
    }
  } finally {
    if (line) waiters.leave(line)
    for (const cleanUp of cleanUps) cleanUp()
  }
}
