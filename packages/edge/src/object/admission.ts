import { EDGE_LIMITS, MAX_INLINE_CHARS } from '@dueq/core/limits.ts'
import type { Operation, OperationOf, Results, WireJob } from '@dueq/core/protocol/operations.ts'
import { RetryLater } from '@dueq/core/queue/verdicts.ts'
import { sleep, systemClock } from '@dueq/core/time/clock.ts'
import type { MemoryAccount } from './memory-budget.ts'
import { isSubrequestLimit, SubrequestPacing } from './subrequests.ts'

/** Another object's memory is freed in another request, which cannot wake this one. */
const POLL_MS = 100
const OUT_OF_SUBREQUESTS = 'The object had no subrequests left.'

type Reserve = OperationOf<'reserve'>

export interface AdmissionContext {
  memory: MemoryAccount
  hasLargeItems(): boolean
  /** Asks for an alarm at once. */
  wakeSoon(): void
}

/** Lets the object's handler take jobs only as far as memory and subrequests allow. */
export class Admission {
  readonly #context: AdmissionContext
  readonly #pacing = new SubrequestPacing()
  readonly #running = new Map<string, { attempt: number; bytes: number }>()
  /** What the engine has read for the present `reserve`, from when it runs until its reply. */
  #loadedBytes: number | undefined
  /** Set while a `reserve` is held back. */
  #change: AbortController | undefined

  constructor(context: AdmissionContext) {
    this.#context = context
  }

  /** Holds a `reserve` back until a job can start, and then has `send` make it. */
  async reserve(
    wanted: Reserve,
    signal: AbortSignal | undefined,
    send: (operation: Reserve) => Promise<Results['reserve']>,
  ): Promise<Results['reserve']> {
    while (!signal?.aborted && (this.#freeSlots < 1 || !this.#hasRoom)) {
      this.#change = new AbortController()
      await sleep(systemClock, POLL_MS, this.#change.signal)
    }
    try {
      const reply = await send(this.#fitted(wanted))
      for (const [at, job] of reply.jobs.entries()) this.#start(job, reply.items[at]?.length ?? 0)
      this.#pacing.onStart(reply.jobs.length)
      return reply
    } finally {
      this.#context.memory.take('items', -(this.#loadedBytes ?? 0))
      this.#loadedBytes = undefined
    }
  }

  /** Counts bytes as soon as the engine has them, before other objects can decide to load more. */
  onRead(bytes: number): void {
    if (this.#loadedBytes === undefined) return
    this.#loadedBytes += bytes
    this.#context.memory.take('items', bytes)
  }

  /** Call it with each other operation of the handler's. */
  onOperation(operation: Operation): void {
    const { op } = operation
    if (op === 'ack') this.#pacing.onFinish()
    if (op === 'ack' || op === 'fail' || op === 'release') this.#end(operation.id)
  }

  /** What to settle a job with, in place of the error that its handler gave. */
  excuse(error: unknown): unknown {
    if (!isSubrequestLimit(error)) return error
    const isToBlame = this.#pacing.onLimit()
    this.#context.wakeSoon()
    return isToBlame ? error : new RetryLater(0, OUT_OF_SUBREQUESTS)
  }

  /** A job that was taken away from its handler is never settled. */
  onReturn(jobs: readonly { id: string; attempt: number }[]): void {
    for (const { id, attempt } of jobs)
      if (this.#running.get(id)?.attempt === attempt) this.#end(id)
  }

  onAlarm(): void {
    this.#context.memory.take('items', 0)
    this.#pacing.onAlarm()
    this.#wake()
  }

  /** The handler's consumer has stopped. */
  onIdle(): void {
    for (const id of this.#running.keys()) this.#end(id)
    this.#pacing.onIdle()
  }

  get #freeSlots(): number {
    return this.#pacing.isSpent ? 0 : this.#pacing.width - this.#running.size
  }

  /** The engine gives at least one job, however large, so there must be room for the largest. */
  get #hasRoom(): boolean {
    const { memory, hasLargeItems } = this.#context
    const freeBytes = memory.freeFor('items')
    return freeBytes >= EDGE_LIMITS.itemBytes || (freeBytes >= MAX_INLINE_CHARS && !hasLargeItems())
  }

  /** The getters are read when the engine runs it. Other objects may take the room until then. */
  #fitted(wanted: Reserve): Reserve {
    const names = (): Reserve['names'] => {
      this.#loadedBytes ??= 0
      return this.#hasRoom && !this.#pacing.isSpent ? wanted.names : []
    }
    const maxBytes = (): number => Math.max(1, this.#context.memory.freeFor('items'))
    return Object.defineProperties(
      { ...wanted, count: Math.min(wanted.count, this.#freeSlots) },
      { names: { get: names, enumerable: true }, maxBytes: { get: maxBytes, enumerable: true } },
    )
  }

  #start({ id, attempt }: WireJob, bytes: number): void {
    this.#end(id)
    this.#running.set(id, { attempt, bytes })
    this.#context.memory.take('items', bytes)
  }

  #end(id: string): void {
    const job = this.#running.get(id)
    if (!job) return
    this.#running.delete(id)
    this.#context.memory.take('items', -job.bytes)
    this.#wake()
  }

  #wake(): void {
    this.#change?.abort('changed')
    this.#change = undefined
  }
}
