import { fromWireError, hasCode, type QueueError } from '@dueq/core/errors.ts'
import { type Batch, PROTOCOL_VERSION, type Reply } from '@dueq/core/protocol/messages.ts'
import type { Operation } from '@dueq/core/protocol/operations.ts'
import { decodeFrame, encodeFrame } from '../wire/frame.ts'
import type { Task } from './chore.ts'
import {
  appendEntry,
  deleteEntry,
  dropInbox,
  hasEntries,
  type InboxEntry,
  lastEntryId,
  readEntries,
  renameEntry,
} from './inbox-table.ts'
import { asFailedJob } from './sync-push.ts'
import type { Transactions } from './transactions.ts'

const BATCH_ENTRIES = 1000
const BATCH_BYTES = 2 * 2 ** 20

export interface InboxContext {
  storage: DurableObjectStorage
  transactions: Transactions
  name(): string
  /** Gives the batch its turn at once. */
  execute(batch: Batch): Promise<Reply>
  report(error: unknown): void
}

const newSession = (): string => `inbox:${crypto.randomUUID()}`
const operationIn = ({ frame }: InboxEntry): Operation =>
  (decodeFrame(frame) as Batch).operations[0] as Operation

/**
 * The pushes of `pushSync`, in a table that commits or rolls back with the caller's own rows. They
 * go on to the engine in batches, each named after its first entry. A batch that is sent again after
 * a crash so has the same name, and the engine answers it from its receipt.
 */
export class Inbox implements Task {
  /** Why the engine is taking no entry for now. */
  refusal: QueueError | undefined
  /** Whether the engine has a batch from here. */
  isSending = false
  readonly #context: InboxContext
  readonly #sql: SqlStorage
  readonly #session = newSession()
  #number = 0
  #mayHaveEntries: boolean
  /** The last pass that was asked for, and whether it has yet to read the table. */
  #pass: { done: Promise<void>; isWaiting: boolean } | undefined

  constructor(context: InboxContext) {
    this.#context = context
    this.#sql = context.storage.sql
    this.#mayHaveEntries = hasEntries(this.#sql)
  }

  add(operation: Operation): void {
    const frame = encodeFrame({ protocol: PROTOCOL_VERSION, operations: [operation] })
    const name = { session: this.#session, number: ++this.#number }
    this.#context.storage.transactionSync(() => appendEntry(this.#sql, name, frame))
    this.#mayHaveEntries = true
  }

  isNeeded(): boolean {
    return this.#mayHaveEntries
  }

  /** Moves the entries that are there now. */
  run(): Promise<void> {
    if (this.#pass?.isWaiting) return this.#pass.done
    const before = this.#pass?.done.catch(() => {})
    const pass = { done: Promise.resolve(), isWaiting: true }
    pass.done = (async () => {
      await before
      pass.isWaiting = false
      await this.#moveAll()
    })()
    this.#pass = pass
    return pass.done
  }

  /** Call it in the transaction that destroys the queue. Entries that it had no room for go too. */
  destroy(): void {
    if (this.refusal || !hasEntries(this.#sql)) dropInbox(this.#sql)
    this.refusal = undefined
  }

  async #moveAll(): Promise<void> {
    const { transactions } = this.#context
    const lastId = await transactions.outside(() => lastEntryId(this.#sql))
    for (let isLast = false; !isLast; ) {
      const entries = await transactions.outside(() => this.#read())
      if (entries.length === 0) return
      isLast = (await this.#move(entries)) >= lastId
    }
    await transactions.outside(() => {
      this.#mayHaveEntries = hasEntries(this.#sql)
    })
  }

  #read(): InboxEntry[] {
    const entries = readEntries(this.#sql, BATCH_ENTRIES, BATCH_BYTES)
    this.#mayHaveEntries = entries.length > 0
    if (entries.length === 0) this.refusal = undefined
    return entries
  }

  /** Returns the last id that the engine has dealt with. */
  async #move(entries: InboxEntry[]): Promise<number> {
    const { storage, transactions, execute, name, report } = this.#context
    const { session, number } = entries[0] as InboxEntry
    const operations = entries.map(operationIn)
    this.isSending = true
    const reply = await execute({
      protocol: PROTOCOL_VERSION,
      operations,
      session,
      number,
      resent: true,
    })
    this.isSending = false
    if (reply.error) throw fromWireError(reply.error, name())

    const errors = reply.outcomes.map(({ error }) => error && fromWireError(error, name()))
    const kept: QueueError[] = []
    const settle = (error: QueueError | undefined, at: number): void => {
      const entry = entries[at] as InboxEntry
      const operation = operations[at] as Operation
      const isForGood = hasCode(error, 'INVALID_ARGUMENT', 'NOT_FOUND', 'TOO_LARGE')
      if (error && !(isForGood && operation.op === 'push')) {
        // Under its old name, the next batch would get this same answer from the receipt.
        renameEntry(this.#sql, entry, newSession())
        kept.push(error)
        return
      }
      if (error && operation.op === 'push') this.add(asFailedJob(operation, error))
      deleteEntry(this.#sql, entry)
      if (error) queueMicrotask(() => report(error))
    }
    await transactions.outside(() => {
      // `deleteAll` may have emptied the table meanwhile, and new entries may have the same ids.
      const [first] = readEntries(this.#sql, 1, 1)
      if (first?.session !== session || first.number !== number) return
      storage.transactionSync(() => errors.forEach(settle))
    })
    this.refusal = kept.find((error) => hasCode(error, 'QUEUE_FULL', 'STORAGE_FULL'))
    if (kept[0]) throw kept[0]
    return (entries[errors.length - 1] as InboxEntry).lastId
  }
}
