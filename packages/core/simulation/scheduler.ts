import { setImmediate } from 'node:timers/promises'
import { type Random, seededRandom } from '../src/random.ts'
import type { Clock } from '../src/time/clock.ts'
import { START } from './driver.ts'

/** Far more than any sound run needs. */
const MAX_STEPS = 100_000
/** A hidden tab's timers ring once in this long. */
const THROTTLE_MS = 60_000

/** Every choice of a run comes from here, so that its seed replays it. */
export class Dice {
  readonly random: Random

  constructor(seed: number) {
    // Neighbouring seeds must not share a stretch of numbers.
    this.random = seededRandom(Math.floor(seededRandom(seed)() * 2 ** 32))
  }

  chance(probability: number): boolean {
    return this.random() < probability
  }

  /** From 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return Math.floor(this.random() * limit)
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)] as T
  }
}

/** A tab, a worker or an object. Once it is dead, nothing more happens in it. */
export interface Process {
  isAlive: boolean
  /** The timers that it sets meanwhile ring late, as in a hidden tab. */
  isHidden?: boolean
}

interface Step {
  atMs: number
  run(): unknown
}

/** Simulated time. It runs one step at a time, and lets every promise settle in between. */
export class Scheduler {
  /** Timers run on this, and it never jumps. */
  elapsedMs = 0
  steps = 0
  #offsetMs = START
  readonly #jumps: { atMs: number; byMs: number }[] = []
  #failure: unknown
  readonly #pending = new Set<Step>()

  /** The time on the device's wall. */
  get now(): number {
    return this.#offsetMs + this.elapsedMs
  }

  get isIdle(): boolean {
    return this.#pending.size === 0
  }

  jump(byMs: number): void {
    this.#offsetMs += byMs
    this.#jumps.push({ atMs: this.elapsedMs, byMs })
  }

  /** The least and the most that the wall has shown since the elapsed time `sinceMs`. */
  wallSince(sinceMs: number): { earliest: number; latest: number } {
    let offsetMs = this.#offsetMs
    const shown = [this.now]
    for (const { atMs, byMs } of this.#jumps.toReversed()) {
      if (atMs < sinceMs) break
      shown.push(atMs + offsetMs, atMs + offsetMs - byMs)
      offsetMs -= byMs
    }
    shown.push(sinceMs + offsetMs)
    return { earliest: Math.min(...shown), latest: Math.max(...shown) }
  }

  /** The most time that may seem to have passed. No program can tell a step forward from sleep. */
  seemsSince(sinceMs: number): number {
    let totalMs = this.elapsedMs - sinceMs
    for (const { atMs, byMs } of this.#jumps) if (atMs >= sinceMs && byMs > 0) totalMs += byMs
    return totalMs
  }

  /** With `withinMs`, only a step that is no larger counts. */
  hasSteppedBackSince(sinceMs: number, withinMs = Infinity): boolean {
    return this.#jumps.some(({ atMs, byMs }) => atMs >= sinceMs && byMs < 0 && -byMs <= withinMs)
  }

  /** Returns a function that cancels. */
  after(delayMs: number, run: () => unknown): () => void {
    const step = { atMs: this.elapsedMs + Math.ceil(delayMs), run }
    this.#pending.add(step)
    return () => this.#pending.delete(step)
  }

  /** A server's clock never jumps. */
  clockOf(process: Process, place: 'device' | 'server' = 'device'): Clock {
    return {
      now: () => (place === 'device' ? this.now : START + this.elapsedMs),
      setTimer: (callback, delayMs) => {
        const isThrottled = process.isHidden && delayMs > 0
        const lateMs = isThrottled ? THROTTLE_MS - ((this.elapsedMs + delayMs) % THROTTLE_MS) : 0
        return this.after(delayMs + lateMs, () => process.isAlive && callback())
      },
    }
  }

  /** Ends the run, from somewhere that a throw would be swallowed. */
  fail(error: unknown): void {
    this.#failure ??= error
  }

  /** Runs for `durationMs`, or until `isDone`. */
  async run(durationMs: number, isDone = (): boolean => false): Promise<void> {
    const untilMs = this.elapsedMs + durationMs
    for (;;) {
      await setImmediate()
      if (this.#failure) throw this.#failure
      if (isDone()) return
      let next: Step | undefined
      for (const step of this.#pending) if (step.atMs < (next?.atMs ?? untilMs + 1)) next = step
      this.elapsedMs = next?.atMs ?? untilMs
      if (!next) return
      if (++this.steps > MAX_STEPS) throw new Error('The run never comes to rest')
      this.#pending.delete(next)
      next.run()
    }
  }
}
