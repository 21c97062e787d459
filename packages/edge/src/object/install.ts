import { invalid } from '@dueq/core/errors.ts'
import { Alarm } from './alarm.ts'
import { Flushes } from './flushes.ts'
import type { Host, SharedObject } from './host.ts'
import { hasEntries } from './inbox-table.ts'
import { intercept } from './intercept.ts'
import { type AlarmHandler, OwnerAlarm } from './owner-alarm.ts'
import { ring } from './ring.ts'
import { hasTable } from './sql-store.ts'
import { Transactions } from './transactions.ts'

/** Leaves room to drain within the 1 GB of the Free plan. */
export const DEFAULT_MAX_STORAGE_BYTES = 800_000_000

export interface InstallOptions<Made> {
  ctx: DurableObjectState
  /** Set unless dueq's constructor is the object's first. */
  isGuest: boolean
  makeHost(shared: SharedObject): Made
}

const withQueue = new WeakSet<object>()

function mayNeedAlarm(sql: SqlStorage): boolean {
  return hasTable(sql, 'dueq_records') || hasTable(sql, 'dueq_watchdog') || hasEntries(sql)
}

/**
 * Puts a queue into a Durable Object that is being constructed, between the object and its alarm,
 * transactions and `deleteAll`. Returns the way to its host, which is made on first use.
 */
export function installQueue<T, Made extends Host<T>>(
  object: { alarm?: AlarmHandler },
  { ctx, isGuest, makeHost }: InstallOptions<Made>,
): () => Made {
  if (withQueue.has(object)) {
    throw invalid('This object has a queue already. Tell its jobs apart by name.')
  }
  withQueue.add(object)
  const { storage } = ctx
  const transactions = new Transactions(storage)
  const alarm = new Alarm(storage, transactions, isGuest)
  const ownerAlarm = new OwnerAlarm(storage, alarm)
  const shared = { ctx, alarm, transactions, flushes: new Flushes(ctx, transactions) }
  let made: Made | undefined
  const host = (): Made => {
    made ??= makeHost(shared)
    return made
  }

  intercept(storage, 'deleteAll', (deleteAll) => (options) => {
    return host().around(() => {
      const done = deleteAll(options)
      alarm.reload()
      return done
    })
  })

  const handler = object.alarm
  const onAlarm = async (): Promise<void> => {
    await alarm.loaded
    host().onAlarm()
    const runOwner = ownerAlarm.takeDue((info) => handler?.call(object, info))
    await ring(alarm, host(), runOwner)
  }
  // Not configurable, so that a later field of this name throws rather than stop the queue.
  Object.defineProperty(object, 'alarm', { value: onAlarm, writable: true, configurable: false })

  // The platform drops an alarm that keeps failing. Whatever next starts the object brings it back,
  // by a timer, which waits for the rest of the constructor.
  void alarm.loaded.then((isSet) => {
    if (!isSet && mayNeedAlarm(storage.sql)) setTimeout(() => host().wakeUp(), 0)
  })
  return host
}
