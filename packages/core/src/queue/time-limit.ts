import { setAwakeTimer } from '../time/awake-timer.ts'
import type { Clock } from '../time/clock.ts'

/** One timer for handlers that start together. In a Worker, a timer costs more than a job. */
export class TimeLimit {
  readonly #clock: Clock
  readonly #limitMs: number
  readonly #running = new Set<() => void>()
  #cancelTimer: (() => void) | undefined

  constructor(clock: Clock, limitMs: number) {
    this.#clock = clock
    this.#limitMs = limitMs
  }

  /** Settles as `work` does, or rejects with what `onLate` returns. */
  race<T>(work: Promise<T>, onLate: () => unknown): Promise<T> {
    if (this.#limitMs === Infinity) return work
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(onLate())
      this.#running.add(giveUp)
      const forget = (): void => {
        this.#running.delete(giveUp)
        if (this.#running.size === 0) this.#cancelTimer?.()
      }
      work.then(resolve, reject)
      work.then(forget, forget)
    })
  }

  /** Call once all have begun, so that none is charged for the time that others kept the thread. */
  start(): void {
    if (this.#running.size === 0) return
    const giveAllUp = (): void => {
      for (const giveUp of this.#running) giveUp()
    }
    this.#cancelTimer = setAwakeTimer(this.#clock, giveAllUp, this.#limitMs)
  }
}
