import type { Notice } from '@dueq/core/protocol/messages.ts'
import { systemClock } from '@dueq/core/time/clock.ts'

/** Besides one for each ready job, since some of those who are woken are busy or want other names. */
const SPARE = 2
/** About the time that a consumer far away takes to hear of a job and ask for it. */
const WAVE_MS = 200
const GROWTH = 4

/** A consumer that is owed word of a job. */
export interface Sleeper {
  /** False if it cannot be told now. */
  wake(notice: Notice): boolean
}

/**
 * Wakes a few idle consumers for each job, those that have slept longest first, and more and more of
 * them for as long as a job is left. All are told in the end, so no wake-up is lost.
 */
export class WakeLine {
  readonly #owed = new Set<Sleeper>()
  readonly #wokenAt = new WeakMap<Sleeper, number>()
  #turns = 0
  #latest: Notice | undefined
  /** How many have been woken since the line was last empty. */
  #woken = 0
  #review: Promise<void> | undefined
  #cancelWave: (() => void) | undefined

  add(sleeper: Sleeper): void {
    this.#owed.add(sleeper)
    this.#reviewSoon()
  }

  delete(sleeper: Sleeper): void {
    this.#owed.delete(sleeper)
  }

  /** Call it with each notice. */
  follow(notice: Notice): void {
    this.#latest = notice
    if (this.#owed.size > 0) this.#reviewSoon()
  }

  /** A moment later, when all whom the same notice concerns are in the line. */
  #reviewSoon(): void {
    this.#review ??= Promise.resolve().then(() => {
      this.#review = undefined
      const { available, stats } = this.#latest as Notice
      if (available.length === 0) this.#owed.clear()
      this.#wake((stats?.ready ?? 1) + SPARE - this.#woken)
    })
  }

  #wake(count: number): void {
    if (count > 0 && this.#owed.size > 0) {
      const turnOf = (sleeper: Sleeper): number => this.#wokenAt.get(sleeper) ?? 0
      const until = this.#woken + count
      for (const sleeper of [...this.#owed].sort((a, b) => turnOf(a) - turnOf(b))) {
        if (this.#woken === until) break
        this.#owed.delete(sleeper)
        this.#wokenAt.set(sleeper, ++this.#turns)
        if (sleeper.wake(this.#latest as Notice)) this.#woken++
      }
    }
    if (this.#owed.size > 0) {
      this.#cancelWave ??= systemClock.setTimer(this.#wave, WAVE_MS)
      return
    }
    this.#cancelWave?.()
    this.#cancelWave = undefined
    this.#woken = 0
  }

  readonly #wave = (): void => {
    this.#cancelWave = undefined
    this.#wake(GROWTH * Math.max(1, this.#woken))
  }
}
