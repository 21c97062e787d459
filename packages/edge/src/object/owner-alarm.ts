import type { Alarm, OwnerTime } from './alarm.ts'
import { NO_RECORD } from './alarm-record.ts'
import { intercept } from './intercept.ts'

// As the platform retries an alarm.
const MAX_RETRIES = 6
const FIRST_RETRY_MS = 2000

export type AlarmHandler = (info?: AlarmInvocationInfo) => unknown

/** Gives the class that a queue is part of an alarm of its own, through the usual methods. */
export class OwnerAlarm {
  readonly #alarm: Alarm
  /** The time of the next try, set before the present one so that it outlives a crash. */
  #retry: OwnerTime | undefined

  constructor(storage: DurableObjectStorage, alarm: Alarm) {
    this.#alarm = alarm
    const methods = {
      getAlarm: () => this.#get(),
      setAlarm: (time: number | Date) => this.#set(time),
      deleteAlarm: async () => alarm.setOwner({ ...NO_RECORD }),
    }
    Object.assign(storage, methods)
    intercept(storage, 'transaction', (transact) => (callback) => {
      return transact((txn) => callback(Object.assign(txn, methods)))
    })
  }

  /** If the owner's time has come, returns a function that calls its handler and never rejects. */
  takeDue(handler: AlarmHandler): (() => Promise<void>) | undefined {
    const { ownerAt, tries } = this.#alarm.owner
    const now = Date.now()
    if (ownerAt > now) return undefined
    const retryAt = tries < MAX_RETRIES ? now + FIRST_RETRY_MS * 2 ** tries : Infinity
    const retry = { ownerAt: retryAt, tries: tries + 1 }
    this.#retry = retry
    this.#alarm.owner = retry
    return async () => {
      this.#alarm.update()
      try {
        await handler({ isRetry: tries > 0, retryCount: tries, scheduledTime: ownerAt })
        if (this.#alarm.owner === retry) this.#alarm.setOwner(NO_RECORD)
      } catch (error) {
        // The platform would not retry it once the queue had set the alarm again.
        console.error(error)
      }
      this.#retry = undefined
    }
  }

  async #get(): Promise<number | null> {
    await this.#alarm.loaded
    const { owner } = this.#alarm
    return owner === this.#retry || owner.ownerAt === Infinity ? null : owner.ownerAt
  }

  async #set(time: number | Date): Promise<void> {
    const at = Math.floor(Number(time))
    if (!Number.isFinite(at) || at <= 0) {
      throw new TypeError(`setAlarm() needs a Date or epoch milliseconds above 0; got ${time}.`)
    }
    this.#alarm.setOwner({ ownerAt: Math.max(at, Date.now()), tries: 0 })
  }
}
