import { Ledger } from './ledger.ts'
import { Dice, Scheduler } from './scheduler.ts'

/** The usual chance of each fault, at each point where it can strike. */
const FAULT_RATES = {
  crashBeforeStorage: 0.006,
  crashAfterStorage: 0.006,
  readFails: 0.01,
  commitFails: 0.03,
  commitLandsButFails: 0.04,
  commitHasNoRoom: 0.01,
  requestLost: 0.02,
  replyLost: 0.04,
  messageLate: 0.02,
  requestRepeated: 0.06,
  watchDropped: 0.03,
  clockJumpsUnderMessage: 0.005,
  clockJumpsUnderLateMessage: 0.25,
}

const DAY_MS = 86_400_000
/** From what the queue sits out, through what may pass for a pause, to a year. */
const JUMPS_MS = [1500, 10_000, 100_000, 20 * 60_000, DAY_MS, 365 * DAY_MS]

export type Fault = keyof typeof FAULT_RATES

/** What all the parts of one run share. */
export class World {
  readonly dice: Dice
  readonly scheduler: Scheduler = new Scheduler()
  readonly ledger: Ledger = new Ledger(this.scheduler)
  /** How often each thing of note has happened, to show that a run was no empty exercise. */
  readonly tally: Record<string, number> = {}
  isCalm = false
  readonly #rates: Record<string, number> = {}
  #lastJumpMs = 0

  constructor(seed: number) {
    this.dice = new Dice(seed)
    // Each run has its own mix: a fault that is always there hides the paths that need its absence.
    for (const [fault, rate] of Object.entries(FAULT_RATES)) {
      this.#rates[fault] = rate * this.dice.pick([0, 0, 1, 1, 4])
    }
  }

  strikes(fault: Fault): boolean {
    if (this.isCalm || !this.dice.chance(this.#rates[fault] ?? 0)) return false
    this.note(fault)
    return true
  }

  /** Steps the device's clock either way, or puts the last step right. */
  jump(): void {
    const { dice } = this
    const isPutRight = this.#lastJumpMs !== 0 && dice.chance(0.4)
    this.#lastJumpMs = isPutRight ? -this.#lastJumpMs : dice.pick(JUMPS_MS) * dice.pick([1, -1])
    this.note(this.#lastJumpMs > 0 ? 'clockStepsForward' : 'clockStepsBack')
    this.scheduler.jump(this.#lastJumpMs)
  }

  note(what: string): void {
    this.tally[what] = (this.tally[what] ?? 0) + 1
  }
}
