import type { WorkOptions } from '../api/options.ts'
import type { Consumer, RunningJob } from '../api/queue.ts'
import { asyncDispose } from '../dispose.ts'
import { invalid, QueueError } from '../errors.ts'
import { DEFAULT_LEASE_MS, MAX_JOBS_PER_CALL } from '../limits.ts'
import { sleep } from '../time/clock.ts'
import { toMilliseconds } from '../time/duration.ts'
import { checkCount, checkFunction, checkOptions, reportTo, toWaitMs, toWire } from './arguments.ts'
import { Attempt, type Report, type Verdict } from './attempt.ts'
import { isOutOfSight } from './interruptions.ts'
import type { JobLease } from './lease.ts'
import { LeaseKeeper } from './lease-keeper.ts'
import type { Link } from './link.ts'
import { wakeOnReconnect } from './reconnecting.ts'
import { Settler } from './settler.ts'
import { reserveLeases, type SharedSlots } from './taking.ts'
import { TimeLimit } from './time-limit.ts'
import { isLasting } from './watcher.ts'

const FIRST_PAUSE_MS = 100
const LONGEST_PAUSE_MS = 5000
/** Enough for a handler that awaits nothing to end, and too few for its verdict to leave alone. */
const SETTLING_MICROTASKS = 8
/** An abort with no reason makes an exception, which is too slow to do after each job. */
const ALL_IDLE = Symbol()

/** The option by which shards give their consumers one `concurrency` and `limit`. */
export const SLOTS: unique symbol = Symbol()
export type LoopOptions = WorkOptions & { [SLOTS]?: SharedSlots }

/** Runs a handler on some jobs, and gives a verdict on each. A throw is the verdict on all. */
export type Runner<T> = (jobs: RunningJob<T>[]) => Promise<Verdict[]>

/** Keeps up to `concurrency` handlers supplied with jobs. */
export class WorkLoop<T> implements Consumer {
  readonly done: Promise<void>
  readonly #link: Link
  readonly #runner: Runner<T>
  readonly #batchSize: number
  readonly #concurrency: number
  readonly #timeoutMs: number
  readonly #leaseMs: number
  readonly #names: string[] | undefined
  readonly #untilEmpty: boolean
  readonly #slots: SharedSlots | undefined
  readonly #report: Report
  readonly #keeper: LeaseKeeper<T>
  readonly #settler: Settler
  /** Handlers and their settlements, for `stop` to wait on. */
  readonly #unfinished = new Set<Promise<unknown>>()
  #jobsLeft: number
  #busy = 0
  #isStopping = false
  /** Ends the present wait for jobs, so that the loop looks around. */
  #interrupt = new AbortController()
  /** Set while that wait is only for jobs that the running handlers may bring. */
  #waitsUntilIdle = false
  #onFreeSlot: (() => void) | undefined

  constructor(link: Link, batchSize: number, runner: Runner<T>, options: LoopOptions) {
    const { concurrency = 1, timeout = Infinity, limit = Infinity, onError = link.report } = options
    checkFunction(onError, 'onError')
    this.#link = link
    this.#runner = runner
    this.#batchSize = checkCount(batchSize, 'count')
    this.#concurrency = checkCount(concurrency, 'concurrency')
    this.#jobsLeft = checkCount(limit, 'limit')
    this.#timeoutMs = toWaitMs(timeout, 'timeout')
    this.#leaseMs = toMilliseconds(options.lease ?? DEFAULT_LEASE_MS, 'lease')
    if (this.#timeoutMs === 0) throw invalid('timeout must be longer than 0.')
    this.#names = toWire(options.names, 'names')
    this.#untilEmpty = options.untilEmpty ?? false
    if (typeof this.#untilEmpty !== 'boolean') throw invalid('untilEmpty must be true or false.')
    this.#slots = options[SLOTS]
    this.#report = (error, job) => reportTo(onError, error, job)
    this.#keeper = new LeaseKeeper(link, this.#leaseMs, this.#report)
    this.#settler = new Settler(link, {
      leaseMs: this.#leaseMs,
      report: this.#report,
      onChange: this.#lookAround,
    })
    this.done = this.#run(options.signal)
    // It is reported as well, so a caller that never looks at `done` need not crash.
    this.done.catch(this.#report)
  }

  async stop(): Promise<void> {
    this.#beginStop()
    await this.done.catch(() => {})
  }

  [asyncDispose](): Promise<void> {
    return this.stop()
  }

  #beginStop = (): void => {
    this.#isStopping = true
    this.#lookAround()
  }

  #lookAround = (): void => {
    this.#interrupt.abort()
    this.#onFreeSlot?.()
  }

  async #run(signal: AbortSignal | undefined): Promise<void> {
    const { connection, watcher } = this.#link
    if (connection.closed.aborted) {
      this.#keeper.stop()
      throw connection.closed.reason
    }
    const onClose = (): void => {
      this.#keeper.takeAllAway(connection.closed.reason)
      this.#beginStop()
    }
    this.#isStopping = signal?.aborted ?? false
    signal?.addEventListener('abort', this.#beginStop)
    connection.closed.addEventListener('abort', onClose)
    const onNotice = this.#keeper.hear.bind(this.#keeper)
    const stopListening = watcher.listen({ level: 'hints', onNotice })
    const stopWaking = wakeOnReconnect(this.#link, this.#lookAround)
    this.#settler.isPatient = !this.#untilEmpty
    try {
      await this.#supply()
    } finally {
      this.#settler.isPatient = false
      while (this.#unfinished.size > 0) await Promise.all(this.#unfinished)
      this.#keeper.stop()
      stopWaking()
      stopListening()
      signal?.removeEventListener('abort', this.#beginStop)
      connection.closed.removeEventListener('abort', onClose)
    }
    if (connection.wasDestroyed) throw connection.closed.reason
  }

  async #supply(): Promise<void> {
    let pauseMs = FIRST_PAUSE_MS
    while (!this.#isStopping && this.#jobsLeft > 0) {
      // A job whose verdict has yet to get through may be ready again, and must not be taken twice.
      if (this.#busy >= this.#concurrency || this.#settler.resending > 0) {
        await new Promise<void>((resolve) => {
          this.#onFreeSlot = resolve
        })
        continue
      }
      if (this.#interrupt.signal.aborted) this.#interrupt = new AbortController()
      const { signal } = this.#interrupt
      try {
        if (!(await this.#takeAndStart(signal))) return
        pauseMs = FIRST_PAUSE_MS
      } catch (error) {
        if (error === signal.reason || this.#link.connection.closed.aborted) continue
        if (isLasting(error) || this.#untilEmpty) throw error
        this.#report(error)
        await sleep(this.#link.clock, pauseMs, signal)
        pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)
      }
    }
  }

  /** False once an `untilEmpty` consumer has found the queue so. */
  async #takeAndStart(signal: AbortSignal): Promise<boolean> {
    // Handlers that were started together tend to end together. Let them, and ask for all at once.
    for (let quiet = 0; quiet < SETTLING_MICROTASKS && this.#busy > 0; quiet++) {
      const busy = this.#busy
      await undefined
      if (busy !== this.#busy) quiet = 0
    }
    const mayWait = !this.#untilEmpty || this.#busy > 0
    this.#waitsUntilIdle = this.#untilEmpty && mayWait
    const leases = await reserveLeases<T>(this.#link, {
      count: () => {
        const wanted = (this.#concurrency - this.#busy) * this.#batchSize
        return Math.min(wanted, this.#jobsLeft, MAX_JOBS_PER_CALL)
      },
      waitMs: mayWait ? Infinity : 0,
      signal,
      names: this.#names,
      lease: this.#leaseMs,
      renews: true,
      isHidden: () => isOutOfSight(this.#link),
      slots: this.#slots,
    })
    this.#waitsUntilIdle = false
    if (this.#isStopping) {
      await Promise.all(leases.map((lease) => lease[asyncDispose]().catch(this.#report)))
      return false
    }
    this.#jobsLeft -= leases.length
    const timeLimit = new TimeLimit(this.#link.clock, this.#timeoutMs)
    for (let at = 0; at < leases.length; at += this.#batchSize) {
      const work = this.#handle(leases.slice(at, at + this.#batchSize), timeLimit)
      this.#unfinished.add(work)
      void work.then(() => this.#unfinished.delete(work))
    }
    timeLimit.start()
    return leases.length > 0
  }

  async #handle(leases: JobLease<T>[], timeLimit: TimeLimit): Promise<void> {
    const attempts = leases.map((lease) => new Attempt(lease, this.#report))
    this.#busy++
    for (const attempt of attempts) this.#keeper.add(attempt)
    let verdicts: Verdict[]
    try {
      const running = this.#runner(attempts.map(({ job }) => job))
      verdicts = await timeLimit.race(running, () => this.#timeOut(attempts))
    } catch (error) {
      verdicts = attempts.map(() => ({ error }))
    }
    const settlements = attempts.map((attempt, at) => {
      this.#keeper.delete(attempt)
      return this.#settler.settle(attempt, verdicts[at] as Verdict)
    })
    // The slot is free once the verdicts are in line, so the next reserve shares their commit.
    this.#busy--
    this.#slots?.vacate()
    this.#onFreeSlot?.()
    if (this.#waitsUntilIdle && this.#busy === 0) this.#interrupt.abort(ALL_IDLE)
    await Promise.all(settlements)
  }

  #timeOut(attempts: Attempt<T>[]): QueueError {
    const message = `The handler ran for longer than its timeout of ${this.#timeoutMs} ms.`
    const error = new QueueError('TIMEOUT', message, { queue: this.#link.name })
    for (const attempt of attempts) attempt.abort(error)
    return error
  }
}

export function checkWorkOptions(options: WorkOptions): WorkOptions {
  return checkOptions(options, [
    'concurrency',
    'timeout',
    'limit',
    'lease',
    'names',
    'untilEmpty',
    'signal',
    'onError',
  ])
}
