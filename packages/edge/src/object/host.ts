import type { Time } from '@dueq/core/api/job.ts'
import type { PushOptions, QueueOptions } from '@dueq/core/api/options.ts'
import type { Queue } from '@dueq/core/api/queue.ts'
import { Engine, type Outlook } from '@dueq/core/engine/engine.ts'
import { hasCode, inQueue, type QueueError } from '@dueq/core/errors.ts'
import { EDGE_LIMITS } from '@dueq/core/limits.ts'
import {
  type Batch,
  type Notice,
  PROTOCOL_VERSION,
  type Reply,
} from '@dueq/core/protocol/messages.ts'
import { OPERATIONS } from '@dueq/core/protocol/operations.ts'
import { operationName } from '@dueq/core/protocol/validate.ts'
import { reportTo } from '@dueq/core/queue/arguments.ts'
import { createQueue, linkOf } from '@dueq/core/queue/create.ts'
import { directTransport } from '@dueq/core/queue/direct-transport.ts'
import { Admission } from './admission.ts'
import type { Alarm } from './alarm.ts'
import { allDone, Chore, type Task } from './chore.ts'
import type { Flushes } from './flushes.ts'
import { failuresTask, faultIn, type Handlers, jobsTask } from './handling.ts'
import { Inbox } from './inbox.ts'
import { Lingering } from './lingering.ts'
import { admitReserves, keepOutOfTransactions } from './local-calls.ts'
import { MemoryAccount } from './memory-budget.ts'
import type { QueueSide } from './ring.ts'
import { SqlStore } from './sql-store.ts'
import { syncPush } from './sync-push.ts'
import type { Transactions } from './transactions.ts'

/** Holds the leases of the object's own handler, in every life of the object. */
const HANDLER_SESSION = 'object:handler'
const RETRY_ALARM_MS = 10_000
/** Only a deploy helps, and the next call after it sets the alarm again too. */
const RETRY_NEWER_FORMAT_MS = 10 * 60_000

/** What the class that a queue is part of may set. It is read late, as a subclass's fields are. */
export interface Owner<T> extends Handlers<T> {
  queueOptions: QueueOptions<T>
  maxStorageBytes: number
}

/** The Durable Object as the queue shares it with its owner. */
export interface SharedObject {
  ctx: DurableObjectState
  alarm: Alarm
  transactions: Transactions
  flushes: Flushes
}

export function onlyReads({ operations, settings }: Batch): boolean {
  const reads = (operation: unknown): boolean => {
    const name = operationName(operation)
    return name === undefined || OPERATIONS[name].effect === 'reads'
  }
  return settings === undefined && operations.every(reads)
}

/** Runs one queue's engine in a Durable Object, and joins it to the alarm and the handlers. */
export class Host<T> implements QueueSide {
  protected readonly fault: QueueError | undefined
  protected readonly store: SqlStore
  protected readonly memory: MemoryAccount
  readonly #shared: SharedObject
  readonly #owner: Owner<T>
  readonly #engine: Engine
  readonly #inbox: Inbox
  readonly #inboxChore: Chore
  readonly #admission: Admission
  readonly #chores: Chore[] = []
  readonly #queues = new Map<string | undefined, Queue<T>>()
  readonly #lingering = new Lingering()
  #outlook: Outlook | undefined
  #hasRecovered = false

  constructor(shared: SharedObject, owner: Owner<T>) {
    const { ctx, alarm, transactions, flushes } = shared
    this.#shared = shared
    this.#owner = owner
    this.fault = faultIn(owner)
    this.memory = new MemoryAccount(ctx.id.toString())
    this.store = new SqlStore(ctx.storage, {
      // The inbox's jobs are in the database already, and must be able to move on however full it is.
      maxBytes: () => (this.#inbox.isSending ? Infinity : owner.maxStorageBytes),
      flush: () => flushes.wait(),
      onRead: (bytes) => this.#admission.onRead(bytes),
      onExistence: (exists) => this.onExistence(exists),
      onCommit: () => this.onCommit(),
    })
    this.#engine = new Engine({
      store: this.store,
      limits: EDGE_LIMITS,
      reportFailures: owner.onFailed !== undefined,
      // One turn of the event loop, with no timer. Callers that the last commit woke get to ask again.
      gather: () => flushes.wait(),
      onOutlook: (outlook) => this.onOutlook(outlook),
      onNotice: (notice) => this.onNotice(notice),
      onError: this.#report,
    })
    this.#inbox = new Inbox({
      storage: ctx.storage,
      transactions,
      name: () => this.name,
      execute: (batch) => this.#send(batch),
      report: this.#report,
    })
    this.#inboxChore = this.addChore(this.#inbox)
    this.#admission = new Admission({
      memory: this.memory,
      hasLargeItems: () => this.store.hasBlobs,
      wakeSoon: () => alarm.wakeBy(Date.now()),
    })
    const context = {
      handlers: owner,
      admission: this.#admission,
      queue: () => this.queue(HANDLER_SESSION),
      outlook: () => this.#outlook,
    }
    if (owner.handle || owner.handleMany) this.addChore(jobsTask(context))
    if (owner.onFailed) this.addChore(failuresTask(context))
  }

  get name(): string {
    // An object's own name may be missing, or be no valid name for a queue.
    return this.#shared.ctx.id.toString()
  }

  /** A `Queue` on the engine in this object, made anew if it has been closed or destroyed. */
  queue(session?: string): Queue<T> {
    const open = this.#queues.get(session)
    if (open && !linkOf(open).connection.closed.aborted) return open
    const queue = createQueue<T>(this.name, this.#owner.queueOptions, () => ({
      ...directTransport(this.#engine, { lossless: true }),
      // The object outlives a `destroy`, so its calls go to whichever queue is there.
      send: async (batch) => {
        if (session === HANDLER_SESSION) await this.#lingering.before(batch)
        return this.execute({ ...batch, instance: undefined, session: session ?? batch.session })
      },
    }))
    const { connection } = linkOf(queue)
    keepOutOfTransactions(connection, this.#shared.transactions)
    if (session === HANDLER_SESSION) admitReserves(connection, this.#admission)
    this.#queues.set(session, queue)
    return queue
  }

  pushSync(item: T, options?: Time | PushOptions): void {
    try {
      const refusal = this.fault ?? this.#inbox.refusal
      if (refusal) throw refusal
      const operation = syncPush(linkOf(this.queue()), item, options)
      this.store.claimRoom(operation.items[0]?.length ?? 0, this.#owner.maxStorageBytes)
      this.#inbox.add(operation)
      this.#inboxChore.check()
      // The chore may be resting after a time when the queue was full.
      if (!this.#inboxChore.running) void this.#catchUp()
    } catch (error) {
      throw inQueue(error, this.name)
    }
  }

  /** Call it when an alarm begins. */
  onAlarm(): void {
    this.#admission.onAlarm()
  }

  async wakeUp(): Promise<void> {
    try {
      await this.refresh()
    } catch (error) {
      // Thrown, it would be retried six times, and then the alarm would be gone for good.
      this.#report(error)
      const retryMs = hasCode(error, 'NEWER_FORMAT') ? RETRY_NEWER_FORMAT_MS : RETRY_ALARM_MS
      this.#shared.alarm.wakeBy(Date.now() + retryMs)
      this.onCommit()
    }
  }

  idle(): Promise<void> {
    return allDone(this.#chores)
  }

  /** Has `deleteAll` run. It destroys the queue, as it does all else in the object. */
  around<Result>(deleteAll: () => Result): Result {
    const result = deleteAll()
    if (this.store.isEmpty) return result
    this.store.reload()
    this.#inbox.refusal = undefined
    this.#outlook = undefined
    void this.wakeUp()
    return result
  }

  protected addChore(task: Task): Chore {
    const chore = new Chore(task, this.#shared.alarm, this.#report)
    this.#chores.push(chore)
    return chore
  }

  protected async execute(batch: Batch): Promise<Reply> {
    if (this.#isBehindInbox) await this.#catchUp()
    return this.#send(batch)
  }

  /** Runs a round of the engine. */
  protected async refresh(): Promise<void> {
    if (this.#isBehindInbox) await this.#catchUp()
    this.#recover()
    return this.#engine.wakeUp()
  }

  /** Called inside the transaction that makes the queue, and the one that destroys it. */
  protected onExistence(exists: boolean): void {
    if (!exists) this.#inbox.destroy()
  }

  /** Called after each commit, in time to write along with it. */
  protected onCommit(): void {}

  /** Called just before each commit, and after each round. */
  protected onOutlook(outlook: Outlook): void {
    this.#outlook = outlook
    this.#shared.alarm.wakeBy(outlook.wakeAt)
    for (const chore of this.#chores) chore.check()
  }

  protected onNotice(notice: Notice): void {
    this.#lingering.hear(notice)
    const { stats } = notice
    if (!this.#inbox.refusal || !stats) return
    const hasRoom = stats.outstanding - stats.failed < (stats.settings.maxLength ?? Infinity)
    // If this fails too, the chore's next try reports it.
    if (hasRoom && hasCode(this.#inbox.refusal, 'QUEUE_FULL')) this.#inbox.run().catch(() => {})
  }

  /** A call comes after the `pushSync`s before it, unless those are waiting for room. */
  get #isBehindInbox(): boolean {
    return this.#inbox.isNeeded() && !this.#inbox.refusal
  }

  #catchUp(): Promise<void> {
    // The chore reports a failure, and tries again.
    return this.#inbox.run().catch(() => this.#inboxChore.check())
  }

  #send(batch: Batch): Promise<Reply> {
    this.#recover()
    // A session would make the queue. A look at one that is not there must leave no storage, and
    // nor must a handler that outlives its queue.
    const isIdle = this.store.isEmpty && (onlyReads(batch) || batch.session === HANDLER_SESSION)
    const replying = this.#engine.execute(isIdle ? { ...batch, session: undefined } : batch)
    this.#lingering.release()
    return replying
  }

  /** Jobs that the handler still holds were running when the object was reset. */
  #recover(): void {
    if (this.#hasRecovered) return
    this.#hasRecovered = true
    if (!this.#owner.handle && !this.#owner.handleMany) return
    const abandon = { op: 'abandon', holder: HANDLER_SESSION, crashed: true } as const
    // If this fails, the leases expire instead.
    void this.#engine.execute({ protocol: PROTOCOL_VERSION, operations: [abandon] })
  }

  readonly #report = (error: unknown): void => {
    reportTo(this.#owner.queueOptions.onError ?? ((each) => console.error(each)), error)
  }
}
