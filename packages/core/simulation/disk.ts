import { QueueError } from '../src/errors.ts'
import { MemoryStore } from '../src/storage/memory-store.ts'
import { unsealText } from '../src/storage/record.ts'
import type { Bytes, Peers, Store, StoreWrite } from '../src/storage/store.ts'
import { eventsOf, type Follower, type Round } from './commits.ts'
import { INJECTED } from './ledger.ts'
import type { Process } from './scheduler.ts'
import type { World } from './world.ts'

/** For all that one commit writes: its changes, and the pages that it merges. */
const MAX_WRITE_BYTES = 16 * 2 ** 20
/** After a refusal, an engine may leave its schedules alone for this long. */
const SLOT_RETRY_MS = 60_000

/** An engine's process, with the round that it is running. */
export type Writer = Process & { round: Round }

/** One store for every engine. As in IndexedDB, transactions run in the order that they began. */
export class Disk {
  readonly records: MemoryStore = new MemoryStore()
  /** While set, it refuses the writes that add jobs. */
  isFull = false
  readonly hasPeers: boolean
  readonly #world: World
  readonly #listeners = new Map<Process, () => void>()
  readonly #follower: Follower
  #freeAtMs = 0
  #refusedAtMs = -Infinity

  constructor(world: World, hasPeers: boolean, follower: Follower) {
    this.#follower = follower
    this.#world = world
    this.hasPeers = hasPeers
  }

  /** One process's connection, any step of which may be its last. */
  connect(process: Writer, crash: () => void): Store {
    const world = this.#world
    const transact = <T>(work: () => Promise<T>): Promise<T> =>
      new Promise((resolve, reject) => {
        const { scheduler, dice } = world
        this.#freeAtMs = Math.max(this.#freeAtMs, scheduler.elapsedMs) + dice.below(4)
        scheduler.after(this.#freeAtMs - scheduler.elapsedMs, async () => {
          if (process.isAlive && world.strikes('crashBeforeStorage')) crash()
          // A transaction may outlive the process that began it.
          if (!process.isAlive && dice.chance(0.7)) return
          const [outcome] = await Promise.allSettled([work()])
          if (process.isAlive && world.strikes('crashAfterStorage')) crash()
          if (!process.isAlive) return
          if (outcome.status === 'fulfilled') resolve(outcome.value)
          else reject(outcome.reason)
        })
      })
    const read = <T>(work: () => Promise<T>): Promise<T> =>
      transact(() => {
        if (!world.strikes('readFails')) return work()
        process.round.hadFault = true
        return Promise.reject(new Error(INJECTED))
      })
    return {
      get: (keys) => read(() => this.records.get(keys)),
      tail: (after) => read(() => this.records.tail(after)),
      endsWith: (lastKey) => read(() => this.records.endsWith(lastKey)),
      write: (write) => {
        this.#tellPeers(process)
        return transact(() => this.#write(write, process))
      },
      destroy: (lastKey) => transact(() => this.records.destroy(lastKey)),
      close: async () => {},
      peers: this.hasPeers ? this.#peersOf(process) : undefined,
    }
  }

  async #write(write: StoreWrite, process: Writer): Promise<boolean> {
    const world = this.#world
    if ((this.isFull && write.grows) || world.strikes('commitHasNoRoom')) {
      this.#refusedAtMs = world.scheduler.elapsedMs
      throw new QueueError('STORAGE_FULL', INJECTED)
    }
    if (world.strikes('commitFails')) throw new Error(INJECTED)
    if (!(await this.records.write(write))) {
      world.note('conflict')
      return false
    }
    const [key, record] = write.put.at(-1) as StoreWrite['put'][number]
    const [manifest, note] = unsealText(key, record).split('\n', 2)
    world.note(manifest ? 'checkpoint' : 'commit')
    if (manifest?.includes('"merge"')) world.note('mergeUnderWay')
    if (!process.isAlive) world.note('commitOfTheDead')
    process.round.lackedRoom = process.round.beganAtMs - this.#refusedAtMs < SLOT_RETRY_MS
    const bytes = write.put.reduce((sum, [, value]) => sum + value.length, 0)
    world.ledger.check(bytes <= MAX_WRITE_BYTES, `a commit wrote ${bytes} bytes`)
    await this.#follower
      .follow(this.records, process.round, eventsOf(note as string))
      .catch((error) => world.scheduler.fail(error))
    if (world.strikes('commitLandsButFails')) throw new Error(INJECTED)
    return true
  }

  /** Flips one bit of a record, behind the engines' backs. Doing so again mends it. */
  async flip(key: string, bit: number): Promise<void> {
    const [record] = (await this.records.get([key])) as [Bytes]
    const flipped = record.slice()
    const at = Math.floor(bit / 8) % flipped.length
    flipped[at] = (flipped[at] as number) ^ (1 << (bit % 8))
    const lastKey = (await this.records.tail('')).at(-1)?.[0]
    await this.records.write({ lastKey, put: [[key, flipped]], delete: [], grows: false })
  }

  #peersOf(process: Process): Peers {
    return {
      listen: (listener) => {
        this.#listeners.set(process, listener)
        return () => this.#listeners.delete(process)
      },
      takeTurn: (commit) => commit(this.#world.dice.chance(0.1)),
    }
  }

  #tellPeers(writer: Process): void {
    const { scheduler, dice } = this.#world
    for (const [peer, listener] of this.#listeners) {
      if (peer === writer || !peer.isAlive) continue
      scheduler.after(dice.below(10), () => peer.isAlive && listener())
    }
  }
}
