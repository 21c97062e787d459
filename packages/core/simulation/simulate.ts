import assert from 'node:assert/strict'
import type { PushOptions, Settings } from '../src/api/options.ts'
import { FORWARDING_MEMORY_MS } from '../src/limits.ts'
import { dropFromCache } from '../src/storage/page-cache.ts'
import { DEFAULT_TUNING } from '../src/storage/segment.ts'
import { audit, auditEmpty } from './audit.ts'
import { Client } from './client.ts'
import { Disk } from './disk.ts'
import { TINY } from './driver.ts'
import { Host } from './host.ts'
import { LATEST_MESSAGE_MS } from './line.ts'
import { World } from './world.ts'

const MINUTE_MS = 60_000
/** How far the clock may wander while a batch is being resent. See docs/guarantees.md. */
const MAX_DRIFT_MS = 2 * MINUTE_MS
const DAY_MS = 24 * 60 * MINUTE_MS

const SETTINGS: Settings[] = [
  {},
  {},
  { keep: { count: 2 } },
  { keep: { age: 3000 }, groupFailure: 'continue' },
  { concurrency: 2, rateLimit: { max: 3, per: 1000 } },
]

export interface Report {
  digest: number
  tally: Record<string, number>
}

/** Runs one seed, and throws at the first promise that is broken. */
export async function simulate(seed: number): Promise<Report> {
  // What an earlier run left in the cache would decide when this one reads from disk.
  dropFromCache('')
  const simulation = new Simulation(seed)
  await simulation.storm()
  await simulation.calm()
  await simulation.drain()
  await simulation.rest()
  const { ledger, tally, scheduler } = simulation.world
  return { digest: ledger.history.digest, tally: { ...tally, steps: scheduler.steps } }
}

class Simulation {
  readonly world: World
  readonly #disk: Disk
  readonly #hosts: Host[]
  readonly #settings: Settings
  readonly #clients: Client[] = []
  #driftMs = 0

  constructor(seed: number) {
    this.world = new World(seed)
    const { dice } = this.world
    const tuning = dice.pick([TINY, TINY, { ...TINY, journalChars: 4000 }, DEFAULT_TUNING])
    this.#disk = new Disk(this.world, dice.chance(0.5))
    this.#hosts = Array.from(
      { length: dice.pick([1, 2, 2, 3]) },
      () => new Host(this.world, this.#disk, tuning),
    )
    this.#settings = dice.pick(SETTINGS)
  }

  /** Calls and faults at random. */
  async storm(): Promise<void> {
    const { dice, scheduler } = this.world
    const paceMs = dice.pick([10, 200, 2000])
    const mishaps = dice.pick([0, 0.05, 0.15])
    for (let left = dice.pick([15, 20, 25, 60]); left > 0; left--) {
      while (this.#clients.filter((each) => each.isOpen).length < 3) this.#open()
      const client = dice.pick(this.#clients.filter((each) => each.isOpen))
      if (dice.chance(mishaps)) this.#mishap(client)
      else this.#act(client)
      // With no pause, calls share a batch.
      if (dice.chance(0.6)) await scheduler.run(dice.below(paceMs))
    }
    await scheduler.run(dice.pick([1000, 5000, 3 * MINUTE_MS]))
    await audit(this.#disk.records, scheduler.now)
  }

  /** The faults stop, and every call must settle. */
  async calm(): Promise<void> {
    const { scheduler } = this.world
    this.world.isCalm = true
    this.#disk.isFull = false
    for (const { line } of this.#clients) line.cut = undefined
    await scheduler.run(LATEST_MESSAGE_MS)
    await this.#settle()
    await scheduler.run(LATEST_MESSAGE_MS)
    scheduler.jump(scheduler.latest - scheduler.now)
  }

  /** Consumers that only wait must finish every job, and hear of new ones. */
  async drain(): Promise<void> {
    const { dice, scheduler, ledger } = this.world
    // Without `peers`, no engine hears of what another does.
    const hosts = this.#disk.hasPeers ? this.#hosts : this.#hosts.slice(0, 1)
    const hasVeteran = this.#clients.some((each) => each.isOpen && each.consumers.length > 0)
    if (!hasVeteran || hosts.length < this.#hosts.length) this.#open(dice.pick(hosts)).work()
    const client = this.#open(dice.pick(hosts))
    for (let isEmpty = false, rounds = 0; !isEmpty; rounds++) {
      assert(rounds < 8, 'the queue does not drain')
      void client.call(async (queue) => {
        await (rounds < 3 ? queue.retryAll() : queue.clear('failed'))
        isEmpty = (await queue.stats()).outstanding === 0
      })
      await scheduler.run(2 * MINUTE_MS)
    }
    for (const delayMs of [0, 5000]) {
      const [entry] = client.push(1, delayMs ? { eta: scheduler.now + delayMs } : {})
      await scheduler.run(delayMs + 1000)
      assert.equal(ledger.story(entry?.id)?.fate, 'done', 'a waiting consumer was not woken')
    }
    ledger.balance()
    for (const { isOpen, isSubscribed, queue } of this.#clients) {
      if (!isOpen || !isSubscribed || hosts.length < this.#hosts.length) continue
      assert.equal(queue.snapshot()?.outstanding, 0, "a subscriber's counts are stale")
    }
    void client.call((queue) => queue.configure({ keep: null }))
    await this.#settle()
  }

  /** An idle queue must do nothing, and keep nothing. */
  async rest(): Promise<void> {
    const { scheduler } = this.world
    await scheduler.run(15 * MINUTE_MS)
    const { steps, tally } = { steps: scheduler.steps, tally: { ...this.world.tally } }
    await scheduler.run(60 * MINUTE_MS)
    assert.deepEqual(this.world.tally, tally, 'an idle queue wrote')
    assert(scheduler.steps - steps < 20, 'something polls')
    for (const client of this.#clients) if (client.isOpen) client.close()
    await this.#settle()
    await scheduler.run(FORWARDING_MEMORY_MS + 2 * 86_400_000)
    await auditEmpty(this.#disk.records, scheduler.now)
  }

  #open(host: Host = this.world.dice.pick(this.#hosts)): Client {
    const client = new Client(this.world, host, this.#settings)
    this.#clients.push(client)
    return client
  }

  async #settle(): Promise<void> {
    const isSettled = (): boolean => this.#clients.every(({ unsettled }) => unsettled <= 0)
    await this.world.scheduler.run(10 * MINUTE_MS, isSettled)
    assert(isSettled(), 'a call never settled')
  }

  #someId(): string | undefined {
    return this.world.dice.pick(this.world.ledger.entries.slice(-8))?.id
  }

  #act(client: Client): void {
    const { dice } = this.world
    const id = this.#someId() ?? 'none'
    const roll = dice.below(100)
    if (roll < 42) client.push(dice.pick([1, 1, 1, 3]), this.#pushOptions(), dice.chance(0.15))
    else if (roll < 56) client.pop(dice.pick([1, 1, 3]))
    else if (roll < 80) client.reserve(dice.pick([1, 1, 3]))
    else if (roll < 82) client.work()
    else if (roll < 84) void client.call(async () => client.consumers.pop()?.stop())
    else if (roll < 88) void client.call((queue) => queue.cancel(id))
    else if (roll < 91) void client.call((queue) => queue.retryAll())
    else if (roll < 94) void client.call((queue) => queue.result(id, { wait: 3000 }))
    else if (roll < 96) void client.call((queue) => queue.peek(3))
    else if (roll < 98) client.subscribe()
    else client.close()
  }

  #pushOptions(): PushOptions {
    const { dice, scheduler } = this.world
    const options: PushOptions = {
      maxAttempts: dice.pick([1, 2, 25]),
      backoff: dice.pick([0, 700]),
    }
    if (dice.chance(0.25)) options.eta = scheduler.now + dice.pick([-500, 300, 2500, 20_000])
    if (dice.chance(0.2)) options.priority = dice.below(3)
    if (dice.chance(0.3)) options.group = dice.pick(['g', 'h'])
    const parent = this.#someId()
    if (dice.chance(0.15)) return { ...options, key: 'k', replace: dice.chance(0.7) }
    return parent && dice.chance(0.15) ? { ...options, after: [parent] } : options
  }

  #mishap(client: Client): void {
    const { dice, scheduler } = this.world
    const mishap = dice.pick(['hostDies', 'tabDies', 'lineCut', 'diskFills', 'clockJumps'] as const)
    this.world.note(mishap)
    if (mishap === 'hostDies') dice.pick(this.#hosts).crash()
    else if (mishap === 'tabDies') client.crash()
    else if (mishap === 'diskFills') this.#disk.isFull = !this.#disk.isFull
    else if (mishap === 'clockJumps') this.#jump()
    else {
      client.line.cut = dice.pick(['refused', 'silence'] as const)
      scheduler.after(dice.pick([500, 5000, 150_000]), () => {
        client.line.cut = undefined
      })
    }
  }

  #jump(): void {
    const { dice, scheduler } = this.world
    if (this.#clients.some(({ line }) => line.isBusy)) {
      const driftMs = dice.below(2 * MAX_DRIFT_MS) - MAX_DRIFT_MS
      scheduler.jump(driftMs - this.#driftMs)
      this.#driftMs = driftMs
    } else {
      this.world.note('clockLeaps')
      scheduler.jump(dice.pick([-DAY_MS, DAY_MS]))
    }
  }
}
