import type { Duration } from '../api/job.ts'
import { invalid } from '../errors.ts'
import type { Clock } from './clock.ts'
import { toMilliseconds } from './duration.ts'

interface Timer {
  /** On a scale that `set` does not move, as with real timers. */
  dueAfterMs: number
  callback(): unknown
}

/** Lets everything that waits only on promises run. Unlike a timeout, it has no least delay. */
function nextTask(): Promise<void> {
  // In workerd a message arrives among the promises, not after them. Only workerd has this method,
  // and fake timers leave it alone.
  const { scheduler } = globalThis as { scheduler?: { wait?(delayMs: number): Promise<void> } }
  if (scheduler?.wait) return scheduler.wait(0)
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
    port2.postMessage(undefined)
  })
}

/** A clock that moves only when a test moves it. */
export class ManualClock implements Clock {
  #startedAt: number
  #elapsedMs = 0
  readonly #timers = new Set<Timer>()

  /** Starts at a `Date`, epoch milliseconds or an ISO time. Default: now. */
  constructor(start: Date | number | string = Date.now()) {
    this.#startedAt = toTime(start)
  }

  /** This clock's time, in epoch milliseconds. */
  now(): number {
    return this.#startedAt + this.#elapsedMs
  }

  /** Calls back when `advance` has let this long pass. Returns a function that cancels. */
  setTimer(callback: () => unknown, delayMs: number): () => void {
    const timer = { dueAfterMs: this.#elapsedMs + Math.ceil(delayMs), callback }
    this.#timers.add(timer)
    return () => this.#timers.delete(timer)
  }

  /** Lets time pass, stopping at each timer for the queue and its handlers to act. */
  async advance(duration: Duration): Promise<void> {
    const untilMs = this.#elapsedMs + toMilliseconds(duration, 'duration')
    for (;;) {
      await nextTask()
      let next: Timer | undefined
      for (const timer of this.#timers) {
        if (timer.dueAfterMs < (next?.dueAfterMs ?? untilMs + 1)) next = timer
      }
      if (!next) break
      this.#timers.delete(next)
      this.#elapsedMs = Math.max(this.#elapsedMs, next.dueAfterMs)
      await next.callback()
    }
    this.#elapsedMs = Math.max(this.#elapsedMs, untilMs)
  }

  /** Jumps forward or back, as when someone sets a computer's clock. No timer fires. */
  set(time: Date | number | string): void {
    this.#startedAt = toTime(time) - this.#elapsedMs
  }
}

function toTime(time: Date | number | string): number {
  const epochMs = new Date(time).getTime()
  if (Number.isNaN(epochMs)) throw invalid(`A clock needs a Date or an ISO time; got "${time}".`)
  return epochMs
}
