import { fromWireError, invalid, QueueError } from '@dueq/core/errors.ts'
import { type Batch, type Outcome, PROTOCOL_VERSION } from '@dueq/core/protocol/messages.ts'
import type { Operation, OperationName, Results, Slice } from '@dueq/core/protocol/operations.ts'
import type { Bytes } from '@dueq/core/storage/store.ts'
import { toMilliseconds } from '@dueq/core/time/duration.ts'
import { checkUnexpired } from '../access/grant.ts'
import { callObject } from '../remote/stub.ts'
import { decodeReply, encodeFrame } from '../wire/frame.ts'
import { digestOf } from './caller.ts'
import { ComeBack, mayWaitAgain, type WaitSoFar } from './comeback.ts'
import { type Wait, wantedNotices } from './notices.ts'
import type { QueueVisit } from './visit.ts'

const MAX_WAIT_MS = 2 * 60_000
const MAX_KEY_CHARS = 256

type Ask<T> = () => Promise<T | undefined>
type ReceiptName = Required<Pick<Batch, 'session' | 'digest'>>

/** Where the receipt of a request with an `Idempotency-Key` is kept: apart by caller and route. */
export async function receiptNameOf(
  visit: QueueVisit,
  method: string,
  { pathname, search }: URL,
  body: Bytes,
): Promise<ReceiptName | undefined> {
  const { request, caller } = visit
  const key = request.headers.get('idempotency-key')?.replace(/^"(.*)"$/, '$1')
  if (key === undefined || method === 'GET') return undefined
  if (key === '' || key.length > MAX_KEY_CHARS) {
    throw invalid(`Idempotency-Key must be 1 to ${MAX_KEY_CHARS} characters.`)
  }
  if (caller.identity === undefined) {
    throw invalid('An Idempotency-Key needs a known caller. Have authorize return { subject }.')
  }
  const scope = JSON.stringify([caller.identity, method, decodeURI(pathname), key])
  const digest = await digestOf(search + (await digestOf(body)))
  return { session: `http:${await digestOf(scope)}`, digest }
}

/** Runs the operations behind one plain request, whose action has been authorized. */
export class PlainCall {
  readonly queue: string
  readonly #visit: QueueVisit
  readonly #receipt: ReceiptName | undefined
  readonly #soFar: WaitSoFar

  constructor(visit: QueueVisit, receipt: ReceiptName | undefined, soFar: WaitSoFar) {
    this.queue = visit.queue
    this.#visit = visit
    this.#receipt = receipt
    this.#soFar = soFar
  }

  /** Each `step` of a request that writes has a receipt of its own. */
  async run<Name extends OperationName>(
    op: Name,
    fields: object,
    step = 0,
  ): Promise<Results[Name]> {
    const { namespace, caller } = this.#visit
    checkUnexpired(caller)
    const operations = [{ ...fields, op } as Operation]
    const { session, digest } = this.#receipt ?? {}
    const receipt = session && { session: `${session}:${step}`, number: 1, digest }
    const frame = encodeFrame({ protocol: PROTOCOL_VERSION, operations, ...receipt })
    const reply = decodeReply(await callObject(namespace, this.queue, frame))
    const outcome = reply.error ? reply : (reply.outcomes[0] as Outcome)
    if (outcome.error) throw fromWireError(outcome.error, this.queue)
    return (outcome as { value: Results[Name] }).value
  }

  async sweep(op: 'clear' | 'retryAll', fields: object): Promise<{ count: number }> {
    let count = 0
    let slice: Partial<Slice> = {}
    for (let step = 0; step === 0 || slice.cursor !== undefined; step++) {
      slice = await this.run(op, { ...fields, cursor: slice.cursor }, step)
      count += slice.count ?? 0
    }
    return { count }
  }

  /** For a read: asks again after each wanted event, until there is an answer or `wait` is over. */
  async waitToRead<T>(
    wait: unknown,
    isWanted: Wait['isWanted'],
    ask: Ask<T>,
  ): Promise<T | undefined> {
    const until = this.#endOf(wait)
    const first = await ask()
    if (first !== undefined || Date.now() >= until) return first
    // One watch spans every further try, so nothing can slip in between a try and its wait.
    for await (const _ of wantedNotices(this.#visit, { level: 'events', isWanted, until })) {
      const answer = await ask()
      if (answer !== undefined) return answer
    }
    return undefined
  }

  /** For a take: asks once. If that finds nothing, has the caller come back on a wanted hint. */
  async waitToTake<T>(
    wait: unknown,
    isWanted: Wait['isWanted'],
    ask: Ask<T>,
  ): Promise<T | undefined> {
    const until = this.#endOf(wait)
    const taken = await ask()
    if (taken !== undefined || Date.now() >= until || !mayWaitAgain(this.#soFar)) return taken
    for await (const _ of wantedNotices(this.#visit, { level: 'hints', isWanted, until })) {
      throw new ComeBack({ turns: this.#soFar.turns + 1, until })
    }
    return undefined
  }

  #endOf(wait: unknown): number {
    const waitMs = toMilliseconds(wait ?? 0, 'wait')
    if (waitMs <= MAX_WAIT_MS) return Math.min(Date.now() + waitMs, this.#soFar.until)
    throw new QueueError('TOO_LARGE', 'wait is at most 2 minutes. Ask again after that.')
  }
}
