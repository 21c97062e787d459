import { Engine, type EngineOptions } from '../src/engine/engine.ts'
import { fromWireError } from '../src/errors.ts'
import type { WirePushOptions } from '../src/protocol/fields.ts'
import { type Batch, type Payload, PROTOCOL_VERSION, type Reply } from '../src/protocol/messages.ts'
import type { OperationName, OperationOf, Results, WireJob } from '../src/protocol/operations.ts'
import { seededRandom } from '../src/random.ts'
import { MemoryStore } from '../src/storage/memory-store.ts'
import type { Tuning } from '../src/storage/segment.ts'
import type { Store } from '../src/storage/store.ts'

export const START = Date.parse('2030-01-01T00:00:00Z')

/** So small that a dozen jobs make pages, segments and merges. */
export const TINY: Tuning = {
  pageChars: 256,
  segmentPages: 2,
  journalChars: 900,
  journalRecords: 4,
}

export interface Held {
  id: string
  token: string
}

/** Speaks the protocol to one engine, with no client between them and no timer running. */
export class Driver {
  now = START
  /** When the engine last asked to be woken. */
  wakeAt = Infinity
  readonly store: Store
  readonly #options: Partial<EngineOptions>
  #engine: Engine

  constructor(options: Partial<EngineOptions> = {}) {
    this.store = options.store ?? new MemoryStore()
    this.#options = { random: seededRandom(1), ...options }
    this.#engine = this.#open()
  }

  /** Starts again from what is stored. */
  async reopen(): Promise<void> {
    await this.close()
    this.#engine = this.#open()
  }

  close(): Promise<void> {
    return this.#engine.close()
  }

  execute(batch: Omit<Batch, 'protocol'>): Promise<Reply> {
    return this.#engine.execute({ protocol: PROTOCOL_VERSION, ...batch })
  }

  async call<Name extends OperationName>(
    operation: OperationOf<Name> & { op: Name },
    envelope: Partial<Batch> = {},
  ): Promise<Results[Name]> {
    const reply = await this.execute({
      ...envelope,
      operations: [operation] as Batch['operations'],
    })
    const outcome = reply.error ? reply : reply.outcomes[0]
    if (outcome?.error) throw fromWireError(outcome.error, 'driver')
    return outcome?.value as Results[Name]
  }

  async push(item: Payload, options: WirePushOptions = {}): Promise<string> {
    return (await this.call({ op: 'push', items: [item], options }))[0] as string
  }

  async reserve(): Promise<Held | undefined> {
    const { jobs, token } = await this.call({ op: 'reserve', count: 1 })
    return jobs[0] && { id: jobs[0].id, token }
  }

  async jobs(): Promise<(WireJob & { item: Payload | null | undefined })[]> {
    const { jobs, items } = await this.call({ op: 'list', limit: 2000 })
    return jobs.map((job, at) => ({ ...job, item: items[at] }))
  }

  /** Lets time pass, waking the engine whenever it asked for that. */
  async pass(durationMs: number): Promise<void> {
    const until = this.now + durationMs
    for (let wakeUps = 0; this.wakeAt <= until; wakeUps++) {
      if (wakeUps === 1000) throw new Error('The engine never comes to rest')
      this.now = Math.max(this.now, this.wakeAt)
      await this.#engine.wakeUp()
    }
    this.now = until
  }

  #open(): Engine {
    return new Engine({
      ...this.#options,
      store: this.store,
      clock: { now: () => this.now, setTimer: () => () => {} },
      onOutlook: ({ wakeAt }) => {
        this.wakeAt = wakeAt
      },
    })
  }
}
