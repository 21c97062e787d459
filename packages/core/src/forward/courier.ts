import { hasCode, QueueError } from '../errors.ts'
import { payloadBytes } from '../items/payload.ts'
import { MAX_FORWARDED_JOBS } from '../limits.ts'
import type { Destination } from '../protocol/fields.ts'
import type { ForwardingResults, SealedBatch, Verdict } from '../protocol/forwarding.ts'
import type { Link } from '../queue/link.ts'
import type { AskDestination } from './destination.ts'

/** Small enough that sending it again over a poor line costs little. */
const BATCH_BYTES = 2 * 2 ** 20
/** A try that fails after this long may only have needed longer. */
const SLOW_TRY_MS = 20_000
const MAX_PATIENCE = 16

/** `undefined` if there may be more to carry, or else why there is not. */
export type Trip = Exclude<ForwardingResults['seal'], SealedBatch> | undefined

type Batch = Omit<SealedBatch, 'partition'>

/** Carries one batch at a time, and fits the next to what the remote and the line could take. */
export class Courier {
  readonly #local: Link
  readonly #remote: Link
  readonly #askDestination: AskDestination
  readonly #takeOver: boolean | undefined
  #count = MAX_FORWARDED_JOBS
  #batchBytes = BATCH_BYTES
  #patience = 1

  constructor(local: Link, remote: Link, askDestination: AskDestination, takeOver?: boolean) {
    this.#local = local
    this.#remote = remote
    this.#askDestination = askDestination
    this.#takeOver = takeOver
  }

  /** `onSend` is called if there is a batch. `signal` gives up the wait for the remote's verdict. */
  async carry(destination: Destination, onSend: () => void, signal: AbortSignal): Promise<Trip> {
    const { connection } = this.#local
    const { itemBytes, callBytes } = this.#remote.connection.route.transport.limits
    const sealed = await connection.call({
      op: 'seal',
      ...destination,
      takeOver: this.#takeOver,
      count: this.#count,
      itemBytes,
      batchBytes: Math.min(callBytes, this.#batchBytes),
    })
    if ('paused' in sealed) {
      // A limit that made batches smaller may be gone by the next one.
      this.#batchBytes = BATCH_BYTES
      return sealed
    }
    onSend()
    const { partition, ...batch } = sealed
    const verdict = await this.#sendWithinLimits(batch, destination, signal)
    if (verdict === undefined) return undefined
    const { source, token } = batch
    await connection.call({ op: 'settle', source, token, partition, to: destination.to, verdict })
    const wanted = verdict?.isFull ? verdict.taken.length : 2 * this.#count
    this.#count = Math.min(wanted, MAX_FORWARDED_JOBS)
    return undefined
  }

  /**
   * Copes with a limit that the remote's client does not know of, such as a proxy's. `undefined` if
   * the batch has to be sent in a smaller copy.
   */
  async #sendWithinLimits(
    batch: Batch,
    destination: Destination,
    signal: AbortSignal,
  ): Promise<Verdict | null | undefined> {
    try {
      return await this.#send(batch, destination, signal)
    } catch (error) {
      const { jobs, items } = batch
      const [job] = jobs
      if (!hasCode(error, 'TOO_LARGE') || !job) throw error
      if (jobs.length > 1) {
        const wholeBytes = Math.min(this.#batchBytes, bytesOf(batch))
        this.#batchBytes = Math.ceil(wholeBytes / 2)
        return undefined
      }
      // An earlier copy may have arrived, so only the remote can say that it lacks the job.
      const verdict = await this.#send({ ...batch, jobs: [], items: [] }, destination, signal)
      const message =
        `Its item of ${payloadBytes(items[0] ?? '')} bytes was refused on the way to "${destination.to}". ` +
        'Retry it once the limit is raised or with a smaller item, or cancel it.'
      verdict?.refusals.push([job.at, { name: 'TOO_LARGE', message }])
      return verdict
    }
  }

  async #send(batch: Batch, { owner }: Destination, signal: AbortSignal): Promise<Verdict | null> {
    const { connection, clock } = this.#remote
    const startedAt = clock.now()
    // The token is that of whoever is signed in by the time it has been fetched.
    const confirm = async (): Promise<void> => {
      if ((await this.#askDestination()).owner === owner) return
      throw new QueueError('UNAUTHORIZED', 'Someone else has signed in since the batch was made.')
    }
    if (owner !== undefined) await confirm()
    signal.throwIfAborted()
    const operation = {
      op: 'accept',
      ...batch,
      sentAt: Math.floor(this.#local.clock.now()),
    } as const
    // It may be the round trip that is slow, so a small batch then gets as long as a full one.
    const smallness = this.#patience > 1 ? Math.max(1, BATCH_BYTES / bytesOf(batch)) : 1
    const patience = this.#patience * smallness
    const sending = connection.callOnce(operation, patience, owner ? confirm : undefined)
    const wasSlow = (): boolean => clock.now() - startedAt >= SLOW_TRY_MS
    try {
      const verdict = await unlessAborted(sending, signal)
      if (!wasSlow()) this.#patience = 1
      return verdict
    } catch (error) {
      if (wasSlow()) this.#patience = Math.min(2 * this.#patience, MAX_PATIENCE)
      throw error
    }
  }
}

function bytesOf({ items, ...rest }: Batch): number {
  return items.reduce((sum, item) => sum + payloadBytes(item), JSON.stringify(rest).length)
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason)
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
