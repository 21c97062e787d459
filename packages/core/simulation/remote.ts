import assert from 'node:assert/strict'
import type { Queue } from '../src/api/queue.ts'
import { QueueError } from '../src/errors.ts'
import { toText } from '../src/items/payload.ts'
import type { Batch } from '../src/protocol/messages.ts'
import type { Transport } from '../src/protocol/transport.ts'
import { createQueue } from '../src/queue/create.ts'
import { sleep } from '../src/time/clock.ts'
import { audit } from './audit.ts'
import { mustPrecede } from './checks/order.ts'
import { type Commit, CommitReader, entryNumberOf } from './commits.ts'
import { Disk } from './disk.ts'
import { History } from './history.ts'
import { type Host, hostsOn, LIMITS } from './host.ts'
import { type Entry, INJECTED } from './ledger.ts'
import { Line, queueOn } from './line.ts'
import type { Process } from './scheduler.ts'
import type { World } from './world.ts'

/** A remote takes a smaller difference between two clocks for the time that a batch took. */
const OVERLOOKED_SKEW_MS = 1000

/** Where an item must go, and as whose. */
export interface Address {
  remote: string
  owner: string
}

/** A server's queue that jobs are forwarded to, with a consumer. It checks all that arrives. */
export class Remote {
  readonly name: string
  readonly host: Host
  isOffline = false
  readonly #world: World
  /** By item. */
  readonly #addresses: ReadonlyMap<string, Address>
  readonly #disk: Disk
  readonly #history: History
  readonly #sent = new Set<Entry>()
  readonly #arrived = new Set<Entry>()
  readonly #run = new Set<Entry>()
  #jobsLeft = 0

  constructor(world: World, name: string, addresses: ReadonlyMap<string, Address>) {
    const { ledger } = world
    this.name = name
    this.#world = world
    this.#addresses = addresses
    this.#history = new History((isKept, promise) => ledger.check(isKept, promise))
    this.#disk = new Disk(world, false, new CommitReader((commit) => this.#follow(commit)))
    this.host = hostsOn(world, this.#disk, 1, 'server')[0] as Host
    queueOn(world, this.host, 'server').work((item) => this.#handle(item), { concurrency: 5 })
  }

  /** A tab's way here. Each batch goes under the token of whoever is signed in when that comes. */
  open(tab: Process, signedIn: () => string): Queue<string> {
    const { ledger, scheduler, dice } = this.#world
    const clock = scheduler.clockOf(tab)
    const line = new Line(this.#world, this.host, tab)
    const transport: Transport = {
      kind: line.kind,
      limits: LIMITS,
      watch: (...args) => line.watch(...args),
      close: () => line.close(),
      send: async (batch, _, confirm) => {
        if (this.isOffline) throw new QueueError('UNAVAILABLE', INJECTED)
        await sleep(clock, dice.pick([0, 0, 300]))
        const owner = signedIn()
        await confirm?.()
        this.#checkAddresses(batch, owner)
        return line.send(batch)
      },
    }
    const options = { clock, onError: (error: unknown): void => ledger.explained(error) }
    return createQueue(this.name, options, () => transport, dice.random)
  }

  /** Once all is forwarded: every item has run here, but for drafts that later ones replaced. */
  async balance(): Promise<void> {
    const { ledger, scheduler } = this.#world
    assert.equal(this.#jobsLeft, 0, `a job is stuck at the remote ${this.name}`)
    const stored = ledger.entries.filter(
      (entry) => this.#addressOf(entry).remote === this.name && entry.landing,
    )
    for (const entry of stored) {
      const { key } = entry.options
      const isReplaced = stored.some(
        (other) =>
          other.options.key === key &&
          this.#isSameSender(entry, other) &&
          Number(other.landing?.order) > Number(entry.landing?.order),
      )
      // The other user's draft may replace this one here, but not on the device.
      const isSafe = key === undefined ? this.#run.has(entry) : isReplaced || this.#sent.has(entry)
      assert(isSafe, `item ${entry.item.slice(0, 9)} never reached the remote ${this.name}`)
    }
    await audit(this.#disk.records, scheduler.clockOf({ isAlive: true }, 'server').now())
  }

  #addressOf({ item }: Entry): Address {
    return this.#addresses.get(item) as Address
  }

  #isSameSender(a: Entry, b: Entry): boolean {
    const [first, second] = [this.#addressOf(a), this.#addressOf(b)]
    return first.remote === second.remote && first.owner === second.owner
  }

  #checkAddresses({ operations }: Batch, owner: string): void {
    const { ledger } = this.#world
    for (const payload of operations.flatMap((each) => (each.op === 'accept' ? each.items : []))) {
      const entry = ledger.entries[entryNumberOf(toText(payload)) as number] as Entry
      const address = this.#addressOf(entry)
      ledger.check(address.remote === this.name, `a job for ${address.remote} went to ${this.name}`)
      ledger.check(
        address.owner === owner,
        `a job of the ${address.owner} user went as the ${owner}'s`,
      )
      this.#sent.add(entry)
    }
  }

  #follow(commit: Commit): void {
    const { ledger } = this.#world
    this.#history.commit(commit)
    this.#jobsLeft = commit.after.size
    for (const [id, job] of commit.after) {
      const entry = ledger.entryOf(job) as Entry
      if (entry === ledger.entryOf(commit.before.get(id))) continue
      ledger.check(!this.#arrived.has(entry), `item ${entry.item.slice(0, 9)} arrived twice`)
      this.#arrived.add(entry)
      this.#world.note('forwarded')
    }
  }

  #handle(item: string): void {
    const { ledger, scheduler } = this.#world
    const entry = ledger.entries[Number.parseInt(item, 10)] as Entry
    const name = `item ${item.slice(0, 9)}`
    ledger.check(entry.item === item, `${name} arrived changed`)
    const leastMs = Number(entry.options.delay ?? 0) - OVERLOOKED_SKEW_MS
    ledger.check(scheduler.seemsSince(entry.pushedAtMs) >= leastMs, `${name} did not wait`)
    const isFirstRun = !this.#run.has(entry)
    this.#run.add(entry)
    if (entry.options.group === undefined) return
    for (const early of ledger.entries) {
      const isAwaited = this.#isSameSender(early, entry) && mustPrecede(early, entry)
      // A draft that has not run may have been replaced, and then it never will.
      const isAhead = early.options.key === undefined && !this.#run.has(early)
      const isLate =
        isFirstRun &&
        this.#run.has(early) &&
        this.#isSameSender(early, entry) &&
        mustPrecede(entry, early)
      ledger.check(!isLate, `${name} ran after item ${early.item.slice(0, 9)}`)
      ledger.check(!isAwaited || !isAhead, `${name} overtook item ${early.item.slice(0, 9)}`)
    }
  }
}
