import { hasCode, QueueError, toQueueError, toWireError } from '../errors.ts'
import { LOCAL_LIMITS, type SizeLimits } from '../limits.ts'
import type { Batch, EventRun, Notice, Reply, WatchLevel } from '../protocol/messages.ts'
import { checkBatch } from '../protocol/validate.ts'
import { type Random, randomId, systemRandom } from '../random.ts'
import { Journal } from '../storage/journal.ts'
import { DamageError } from '../storage/record.ts'
import type { Tuning } from '../storage/segment.ts'
import type { Store } from '../storage/store.ts'
import { type Clock, systemClock } from '../time/clock.ts'
import type { Obstacles } from './batch.ts'
import {
  type Committed,
  commitRound,
  destroyRound,
  isDestroy,
  isWholeClear,
  type Outlook,
  type Round,
} from './commit.ts'
import { UNPAGED } from './layout.ts'
import { statsOf } from './meta.ts'
import { missed, NoticeFeed, type NoticeListener } from './notices.ts'
import { damageWarning, NOTHING_LOST } from './repair/damage.ts'
import type { Environment, Holders } from './transaction.ts'

export type { Outlook }

const RETRY_WAKE_MS = 10_000
/**
 * An older timer is set anew, since it stands still while a device sleeps and the clock does not.
 * So is one that is early by more than this.
 */
const TIMER_TRUST_MS = 1000
/** Far more than any fair contest for the store takes. It only keeps a call from hanging. */
const MAX_CONFLICTS = 1000

export interface EngineOptions {
  store: Store
  clock?: Clock
  random?: Random
  limits?: SizeLimits
  tuning?: Tuning
  /** Keep a copy of each job that fails for good, until `confirmFailures`. */
  reportFailures?: boolean
  holders?: Holders
  /**
   * For a host with an alarm, which must then call `wakeUp` in time; the engine sets no timer.
   * Called just before each commit, so that the alarm can be part of it, and after each round.
   */
  onOutlook?(outlook: Outlook): void
  /** Hears each round's whole notice, for a host whose watchers outlive its engine. */
  onNotice?(notice: Notice): void
  /** Awaited before a round, to let more batches arrive and share its commit. */
  gather?(): Promise<void>
  /** Hears the errors that no caller does. */
  onError?(error: unknown): void
}

interface Waiting {
  batch: Batch
  answer(reply: Reply): void
}

interface Watcher {
  feed: NoticeFeed
  end(error?: unknown): void
}

/** Runs one queue on a store: batches go in, and replies come out once they are on disk. */
export class Engine {
  readonly limits: SizeLimits
  readonly #options: EngineOptions
  readonly #clock: Clock
  readonly #journal: Journal
  readonly #environment: Environment
  readonly #watchers = new Set<Watcher>()
  readonly #stopListening: (() => void) | undefined
  #waiting: Waiting[] = []
  /** Called when the next round has ended, which runs even if no batch is waiting. */
  #wakeUps: ((error?: unknown) => void)[] = []
  #running: Promise<void> | undefined
  #isStale = true
  #isClosed = false
  /** The store's error, if it had no room for the last round. */
  #full: unknown
  /** What other engines did, for the next notice. */
  #news: EventRun[] = []
  /** Damage that this round has made good. To a round that is behind, deleted records look so too. */
  #mended: DamageError[] = []
  /** Damage that nobody has been told of yet. */
  #warnings: QueueError[] = []
  /** From when the timer rings until its round has run: its time, and the commit that set it. */
  #rung: { wakeAt: number; commit: number } | undefined
  /** The commit after which the timer was last set or found right. */
  #timerCommit = 0
  #timer: { wakeAt: number; setAt: number; background: boolean; cancel(): void } | undefined

  constructor(options: EngineOptions) {
    const { store, tuning, random = systemRandom, reportFailures = false } = options
    this.#options = options
    this.limits = options.limits ?? LOCAL_LIMITS
    this.#clock = options.clock ?? systemClock
    const onError = (damage: DamageError): void => void this.#mended.push(damage)
    this.#journal = new Journal({ store, random, tuning, unpaged: UNPAGED, onError })
    this.#environment = {
      random,
      idSuffix: randomId(random),
      limits: this.limits,
      reportFailures,
      startedAt: this.#clock.now(),
      // Only servers have alarms.
      hasTrueClock: options.onOutlook !== undefined,
      holders: options.holders,
    }
    this.#stopListening = store.peers?.listen(() => {
      this.#isStale = true
      this.#wakeUnasked()
    })
  }

  /** Never rejects. It checks the batch, which may come from anywhere. */
  execute(batch: Batch): Promise<Reply> {
    return new Promise<Reply>((answer) => {
      checkBatch(batch)
      this.#checkOpen()
      this.#waiting.push({ batch, answer })
      this.#start()
    }).catch((error) => ({ error: toWireError(error) }))
  }

  /** Passes on the present state and then each change, until `signal` aborts or storage fails. */
  watch(level: WatchLevel, listener: NoticeListener, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#checkOpen()
      if (signal.aborted) return resolve()
      const stop = (): void => {
        watcher.end()
        // The timer goes to the background. A round sets it, since the clock may have stepped.
        if (this.#timer && this.#watchers.size === 0) this.#wakeUnasked()
      }
      const watcher: Watcher = {
        feed: new NoticeFeed(level, (notice) => this.#watchers.has(watcher) && listener(notice)),
        end: (error) => {
          this.#watchers.delete(watcher)
          signal.removeEventListener('abort', stop)
          if (error) reject(error)
          else resolve()
        },
      }
      signal.addEventListener('abort', stop)
      this.#watchers.add(watcher)
      this.#wakeUnasked()
    })
  }

  /** Does a slice of whatever is due. */
  wakeUp(): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) return resolve()
      this.#wakeUps.push((error) => (error ? reject(error) : resolve()))
      this.#start()
    })
  }

  /** Answers the batches that it has, then closes the store. */
  async close(): Promise<void> {
    this.#isClosed = true
    this.#stopListening?.()
    await this.#running
    for (const watcher of this.#watchers) watcher.end()
    this.#setTimer(Infinity)
    await this.#journal.close()
  }

  #checkOpen(): void {
    if (this.#isClosed) throw new QueueError('UNAVAILABLE', 'The engine has been closed.')
  }

  #wakeUnasked(): Promise<void> {
    return this.wakeUp().catch((error) => this.#report(error))
  }

  #report(error: unknown): void {
    ;(this.#options.onError ?? console.error)(error)
  }

  #start(): void {
    this.#running ??= this.#run()
  }

  async #run(): Promise<void> {
    const { peers } = this.#options.store
    do {
      await this.#options.gather?.()
      const wakeUps = this.#wakeUps
      this.#wakeUps = []
      let failure: unknown
      const taken = this.#waiting.splice(0)
      try {
        const turn = (contended: boolean): Promise<void> => {
          this.#isStale ||= contended
          return this.#round(taken, wakeUps.length > 0)
        }
        // A read that begins as a page is left can evict it from the back/forward cache.
        const isNeedless = this.#isClosed && taken.length === 0
        if (!isNeedless) await (peers ? peers.takeTurn(turn) : turn(false))
      } catch (error) {
        failure = error
        this.#giveUp(error, taken.splice(0))
      }
      this.#waiting = [...taken, ...this.#waiting]
      for (const done of wakeUps) done(failure)
    } while (this.#waiting.length > 0 || this.#wakeUps.length > 0)
    this.#running = undefined
  }

  /** Answers the first of `taken`, or more, and removes them from it. */
  async #round(taken: Waiting[], mayTidy: boolean): Promise<void> {
    const isForPeer = taken.length === 0 && !this.#rung && !this.#options.onOutlook
    // A refused write wakes the other engines too. If each then tried it, none would ever rest.
    const obstacles: Obstacles = isForPeer ? { full: this.#full } : {}
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      if (this.#isStale) await this.#catchUp(taken[0]?.batch)
      const rung = this.#rung
      const round: Round = {
        journal: this.#journal,
        environment: this.#environment,
        now: Math.floor(this.#clock.now()),
        // A later commit may have followed a step of the clock, which must not count twice.
        expectedNow: rung?.commit === this.#journal.commitNumber ? rung.wakeAt : 0,
        batches: taken.map(({ batch }) => batch),
        mayTidy,
        obstacles,
        beforeCommit: (outlook) => this.#options.onOutlook?.(outlook),
      }
      if (isDestroy(round.batches[0])) {
        // The ordinary round that follows tells the watchers and the host what is left.
        const reply = await destroyRound(round)
        if (reply === 'stale') this.#isStale = true
        else taken.shift()?.answer(reply)
        continue
      }
      const result = await commitRound(round)
      if (typeof result !== 'string') {
        const mended = this.#mended.splice(0).map((each) => damageWarning(each, NOTHING_LOST))
        this.#warnings.push(...mended, ...result.warnings)
        this.#answer(taken, result.replies)
        this.#full = obstacles.full
        if (rung === this.#rung) this.#rung = undefined
        return this.#announce(result)
      }
      this.#isStale ||= result === 'stale'
    }
    throw new QueueError('STORAGE', 'Other tabs kept the storage too busy for this one to commit.')
  }

  /** Those that have to wait go to the back, so that they hold up nobody. */
  #answer(taken: Waiting[], replies: Committed['replies']): void {
    const { onError } = this.#options
    if (onError) for (const warning of this.#warnings.splice(0)) this.#report(warning)
    // An engine in a SharedWorker has no `onError`, so the next callers' own must hear.
    const isHeard = replies.some((reply) => reply && !reply.error)
    const warnings = isHeard ? this.#warnings.splice(0).map(toWireError) : []
    for (const reply of replies) {
      const waiting = taken.shift() as Waiting
      if (!reply) taken.push(waiting)
      else waiting.answer(reply.error || warnings.length === 0 ? reply : { ...reply, warnings })
    }
  }

  async #catchUp(next: Batch | undefined): Promise<void> {
    this.#isStale = false
    this.#mended = []
    try {
      for (const note of await this.#journal.catchUp()) {
        if (this.#watchers.size === 0) continue
        this.#news.push(...(note === undefined ? [missed()] : JSON.parse(note)))
      }
    } catch (error) {
      this.#isStale = true
      if (!(error instanceof DamageError)) throw error
      // A queue too damaged to read can still be cleared or destroyed.
      const [operation] = next?.operations ?? []
      if (isWholeClear(next)) {
        await this.#journal.startAfresh()
        this.#isStale = false
        this.#warnings.push(damageWarning(error, 'Its settings and schedules went with its jobs.'))
      } else if (!(isDestroy(next) && operation?.op === 'destroy' && !operation.ifEmpty))
        throw error
    }
  }

  #announce({ events, meta, outlook }: Committed): void {
    if (this.#options.onOutlook) this.#options.onOutlook(outlook)
    else this.#setTimer(outlook.wakeAt)
    this.#timerCommit = this.#journal.commitNumber
    if (this.#watchers.size > 0 || this.#options.onNotice) {
      const { instance, commitNumber: commit } = this.#journal
      const { available, saturated, turnedAway } = outlook
      const state = { instance, commit, available, saturated, turnedAway, stats: statsOf(meta) }
      const notice = { ...state, events: [...this.#news, ...events] }
      for (const { feed } of this.#watchers) feed.offer(notice)
      this.#options.onNotice?.(notice)
    }
    this.#news = []
  }

  #giveUp(error: unknown, taken: Waiting[]): void {
    this.#isStale = true
    const failure = toQueueError(error)
    for (const { answer } of taken) answer({ error: toWireError(failure) })
    for (const watcher of this.#watchers) watcher.end(failure)
    if (this.#options.onOutlook) return
    // No round has compared the clock with the last commit, so this timer cannot vouch for it.
    this.#timerCommit = -1
    // What was due still is, and no caller may come to set it going.
    this.#setTimer(hasCode(error, 'NEWER_FORMAT') ? Infinity : this.#clock.now() + RETRY_WAKE_MS)
  }

  #setTimer(wakeAt: number): void {
    const background = this.#watchers.size === 0
    const now = this.#clock.now()
    const timer = this.#timer
    const isTrusted =
      timer?.background === background && Math.abs(now - timer.setAt) < TIMER_TRUST_MS
    // Each of a consumer's leases ends a little after the last. Waking early once costs less.
    if (isTrusted && timer.wakeAt <= wakeAt && wakeAt < timer.wakeAt + TIMER_TRUST_MS) return
    timer?.cancel()
    this.#timer = undefined
    if (wakeAt === Infinity || this.#isClosed) return
    const wake = (): Promise<void> => {
      this.#timer = undefined
      this.#rung = { wakeAt, commit: this.#timerCommit }
      return this.#wakeUnasked()
    }
    const cancel = this.#clock.setTimer(wake, Math.max(0, wakeAt - now), background)
    this.#timer = { wakeAt, setAt: now, background, cancel }
  }
}
