import type { Commit } from '../commits.ts'
import type { Scheduler } from '../scheduler.ts'

/** The queue sits out a step back of this much. */
export const SAT_OUT_MS = 2000

/** Whether a length of time may be over. A step that was sat out is counted with the next one. */
export function mayBeOver(scheduler: Scheduler, sinceMs: number, lengthMs: number): boolean {
  const isBlurred =
    scheduler.hasSteppedBackSince(0, SAT_OUT_MS) && scheduler.hasSteppedBackSince(sinceMs)
  return scheduler.seemsSince(sinceMs) + (isBlurred ? SAT_OUT_MS : 0) >= lengthMs
}

/** The elapsed times by which some lengths of time must have ended, by job id. */
export class Deadlines {
  readonly #scheduler: Scheduler
  readonly #deadlines = new Map<string, { atMs: number; lengthMs: number }>()
  /** When the last commit that followed the clock began. */
  #followedAtMs = 0

  constructor(scheduler: Scheduler) {
    this.#scheduler = scheduler
  }

  /** It ends within `leftMs`, which for a whole `lengthMs` need not be given. */
  set(id: string, lengthMs: number, leftMs = lengthMs): void {
    this.#deadlines.set(id, { atMs: this.#scheduler.elapsedMs + leftMs, lengthMs })
  }

  delete(id: string): void {
    this.#deadlines.delete(id)
  }

  /** Call it last for each commit. Returns those that the commit should have ended. */
  missedBy({ beganAtMs, hadFault }: Commit): string[] {
    if (hadFault) return []
    // The queue cannot know when the clock stepped back, so at worst a length starts again.
    if (this.#scheduler.hasSteppedBackSince(this.#followedAtMs)) {
      for (const [id, { lengthMs }] of this.#deadlines) this.set(id, lengthMs)
    }
    this.#followedAtMs = beganAtMs
    const slackMs = this.#scheduler.hasSteppedBackSince(0) ? SAT_OUT_MS : 0
    return [...this.#deadlines].flatMap(([id, { atMs }]) => (atMs + slackMs < beganAtMs ? id : []))
  }
}
