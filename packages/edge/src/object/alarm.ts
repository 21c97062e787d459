import { type AlarmRecord, NO_RECORD, readAlarmRecord, writeAlarmRecord } from './alarm-record.ts'
import type { Transactions } from './transactions.ts'

/** An alarm that is this late may have been lost, and is set again. */
const STUCK_MS = 10_000
/** The runtime moves a time that has just passed up to the present. */
const MOVED_MS = 1000

type RealAlarm = Pick<DurableObjectStorage, 'getAlarm' | 'setAlarm' | 'deleteAlarm'>
export type OwnerTime = Pick<AlarmRecord, 'ownerAt' | 'tries'>

/**
 * The object's one alarm, set to the earlier of the queue's time and its owner's. Each change is a
 * row written, so the queue's time is only ever brought forward: a ring for nothing costs less than
 * moving it back after every job.
 */
export class Alarm {
  /** Resolves once the stored alarm has been read: true if there was one. */
  loaded: Promise<boolean>
  /** Set during a ring, to hear of each change of either time. */
  onMove: (() => void) | undefined
  queueAt = Infinity
  owner: OwnerTime
  readonly #sql: SqlStorage
  readonly #real: RealAlarm
  readonly #transactions: Transactions
  readonly #isGuest: boolean
  #record: AlarmRecord
  /** `undefined` while it is being read. */
  #realAt: number | undefined

  /**
   * A guest is a queue in a class that could set the real alarm before the queue was attached: in
   * an earlier version, or in a base class's constructor. It records its own times to tell them apart.
   */
  constructor(storage: DurableObjectStorage, transactions: Transactions, isGuest: boolean) {
    this.#sql = storage.sql
    this.#real = {
      getAlarm: storage.getAlarm.bind(storage),
      setAlarm: storage.setAlarm.bind(storage),
      deleteAlarm: storage.deleteAlarm.bind(storage),
    }
    this.#transactions = transactions
    this.#isGuest = isGuest
    this.#record = readAlarmRecord(this.#sql)
    const { ownerAt, tries, setAt } = this.#record
    this.owner = { ownerAt, tries }
    this.loaded = this.#load((realAt) => {
      const isOurs = !isGuest || (realAt >= setAt && realAt <= setAt + MOVED_MS)
      // The queue's time is not stored, but it is no earlier than what dueq set.
      this.queueAt = Math.min(this.queueAt, isOurs ? realAt : setAt)
      return isOurs ? undefined : { ownerAt: realAt, tries: 0 }
    })
  }

  /** Makes sure that the queue is woken no later than `time`. */
  wakeBy(time: number): void {
    if (time === Infinity) return
    this.queueAt = Math.min(this.queueAt, time)
    this.update()
  }

  /** The queue has no more use for the alarm. */
  cancel(): void {
    this.queueAt = Infinity
    this.update()
  }

  setOwner(owner: OwnerTime): void {
    const before = this.owner
    this.#transactions.onEnd((isCommitted) => {
      if (!isCommitted) this.owner = before
    })
    this.owner = owner
    this.update()
  }

  /** The real alarm is ringing, and so is used up. */
  expend(): void {
    this.#realAt = Infinity
    this.queueAt = Infinity
  }

  /** Call it after `deleteAll`, which leaves the alarm under compatibility dates before 2026-02-24. */
  reload(): void {
    const before = this.owner
    this.owner = NO_RECORD
    this.#record = NO_RECORD
    this.queueAt = Infinity
    this.loaded = this.#load(() => before)
  }

  /** Brings the real alarm and the record into line with the two times. */
  update(): void {
    const realAt = this.#realAt
    if (realAt === undefined) return
    const now = Date.now()
    const wantedAt = Math.min(this.queueAt, this.owner.ownerAt)
    const isStuck = !this.onMove && realAt < now - STUCK_MS
    const isAsSoonAsCanBe = Math.max(realAt, wantedAt) <= now + 1 && !isStuck
    // In production the clock stands still at the time of the alarm that is ringing, and to set
    // that time again schedules nothing.
    this.#write(isAsSoonAsCanBe ? realAt : Math.max(wantedAt, now + 1))
    this.onMove?.()
  }

  /** `whose` gives the owner's time, if the alarm that was found stands for one. */
  async #load(whose: (realAt: number) => OwnerTime | undefined): Promise<boolean> {
    const { owner } = this
    this.#realAt = undefined
    const realAt = await this.#real.getAlarm()
    const found = realAt === null ? undefined : whose(realAt)
    if (found && this.owner === owner) this.owner = found
    this.#realAt = realAt ?? Infinity
    this.update()
    return realAt !== null
  }

  #write(at: number): void {
    const [realAt, record] = [this.#realAt, this.#record]
    const { ownerAt, tries } = this.owner
    const isMoved = at !== realAt
    const setAt = this.#isGuest && at !== Infinity ? at : record.setAt
    const isNews = ownerAt !== record.ownerAt || tries !== record.tries || setAt !== record.setAt
    if (!isMoved && !isNews) return
    this.#transactions.onEnd((isCommitted) => {
      if (isCommitted) return
      this.#realAt = realAt
      this.#record = record
      // The queue may still need its time. All else that rolled back is undone by then.
      queueMicrotask(() => this.update())
    })
    if (isNews) writeAlarmRecord(this.#sql, { ownerAt, tries, setAt })
    this.#record = { ownerAt, tries, setAt }
    this.#realAt = at
    // If this write fails, the runtime resets the object and drops the commit's replies.
    if (isMoved) void (at === Infinity ? this.#real.deleteAlarm() : this.#real.setAlarm(at))
  }
}
