import assert from 'node:assert/strict'
import { JOB_STATES } from '../src/api/job.ts'
import type { PushOptions, Settings } from '../src/api/options.ts'
import { FORWARDING_MEMORY_MS } from '../src/limits.ts'
import { audit, auditEmpty } from './audit.ts'
import { checkExpiries } from './checks/expiries.ts'
import { checkKeys } from './checks/keys.ts'
import { checkLeases } from './checks/leases.ts'
import { checkOrder } from './checks/order.ts'
import { checkRemovals } from './checks/removals.ts'
import { checkSchedules } from './checks/schedules.ts'
import { checkWaits } from './checks/waits.ts'
import { Client } from './client.ts'
import { CommitReader } from './commits.ts'
import { Disk } from './disk.ts'
import { type Host, hostsOn } from './host.ts'
import { SLOT_ITEM } from './ledger.ts'
import { LATEST_MESSAGE_MS } from './line.ts'
import { PROBES } from './probes.ts'
import type { World } from './world.ts'

const MINUTE_MS = 60_000

const CHECKS = [
  checkWaits,
  checkLeases,
  checkExpiries,
  checkOrder,
  checkKeys,
  checkRemovals,
  checkSchedules,
]

const SETTINGS: Settings[] = [
  {},
  {},
  { keep: { count: 2 } },
  { keep: { age: 3000 }, groupFailure: 'continue' },
  { concurrency: 2, rateLimit: { max: 3, per: 1000 } },
  { maxLength: 6 },
]

const MISHAPS = ['hostDies', 'tabDies', 'tabHides', 'lineCut', 'diskFills', 'clockJumps'] as const

/** Tabs push to one queue and work on its jobs. */
export async function simulateWork(world: World): Promise<void> {
  const simulation = new Simulation(world)
  await simulation.storm()
  await simulation.calm()
  await simulation.drain()
  await simulation.rest()
}

class Simulation {
  readonly world: World
  readonly #disk: Disk
  readonly #hosts: Host[]
  readonly #settings: Settings
  readonly #clients: Client[] = []
  /** The share of pushes that go to one document, as its drafts and their submission. */
  readonly #editing: number

  constructor(world: World) {
    this.world = world
    const { dice, ledger } = world
    const checks = CHECKS.map((start) => start(world))
    const reader = new CommitReader((commit) => {
      ledger.follow(commit)
      for (const check of checks) check(commit)
    })
    this.#disk = new Disk(world, dice.chance(0.5), reader)
    this.#hosts = hostsOn(world, this.#disk, dice.pick([1, 2, 2, 3]))
    this.#settings = dice.pick(SETTINGS)
    this.#editing = dice.pick([0, 0.1, 0.7])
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
    for (const client of this.#clients) {
      client.line.cut = undefined
      client.isHidden = false
    }
    await scheduler.run(LATEST_MESSAGE_MS)
    await this.#settle()
    await scheduler.run(LATEST_MESSAGE_MS)
    // Its commit shows that no wait, lease or slot is stuck at a time that the clock has left.
    void this.#open().call((queue) => queue.unschedule('schedule'))
    await this.#settle()
    this.#catchUpWithClock()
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
        await (rounds < 3 ? queue.retryAll() : client.clear('failed'))
        isEmpty = (await queue.stats()).outstanding === 0
      })
      await scheduler.run(2 * MINUTE_MS)
    }
    for (const delayMs of [0, 5000]) {
      const [entry] = client.push(1, delayMs ? { eta: scheduler.now + delayMs } : {})
      await scheduler.run(delayMs + 1000)
      assert.equal(ledger.story(entry?.id)?.fate, 'done', 'a waiting consumer was not woken')
    }
    await dice.pick(PROBES)(this.world, client, this.#clients)
    this.#catchUpWithClock()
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
    const { scheduler, ledger } = this.world
    await scheduler.run(15 * MINUTE_MS)
    const [steps, digest] = [scheduler.steps, ledger.history.digest]
    await scheduler.run(60 * MINUTE_MS)
    assert.equal(ledger.history.digest, digest, 'an idle queue wrote')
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
    const roll = dice.below(106)
    if (roll < 42) client.push(dice.pick([1, 1, 1, 3]), this.#pushOptions(), dice.chance(0.15))
    else if (roll < 56) client.pop(dice.pick([1, 1, 3]))
    else if (roll < 79) client.reserve(dice.pick([1, 1, 3]))
    else if (roll < 82) client.work()
    else if (roll < 84) void client.call(async () => client.consumers.pop()?.stop())
    else if (roll < 88) client.cancel(id)
    else if (roll < 91) void client.call((queue) => queue.retryAll())
    else if (roll < 94) void client.call((queue) => queue.result(id, { wait: 3000 }))
    else if (roll < 96) void client.call((queue) => queue.peek(3))
    else if (roll < 98) client.subscribe()
    else if (roll < 101) void client.clear(dice.pick([undefined, undefined, ...JOB_STATES]))
    else if (roll < 104) this.#schedule(client)
    else client.close()
  }

  #schedule(client: Client): void {
    const { dice } = this.world
    const options = {
      item: SLOT_ITEM,
      every: dice.pick([20_000, MINUTE_MS]),
      maxAttempts: 1,
      ...dice.pick([{}, { group: 'slots', expires: 5000 }]),
    }
    void client.call((queue) => queue.schedule('schedule', options))
  }

  #pushOptions(): PushOptions {
    const { dice, scheduler } = this.world
    const options: PushOptions = {
      maxAttempts: dice.pick([1, 2, 25]),
      backoff: dice.pick([0, 700, 5000]),
    }
    if (dice.chance(this.#editing)) {
      const draft = { key: 'draft', replace: true, delay: 2000, maxDelay: 3000 }
      return { ...options, group: 'document', inOrder: true, ...(dice.chance(0.8) && draft) }
    }
    if (dice.chance(0.15)) options.eta = scheduler.now + dice.pick([-500, 300, 2500, 20_000])
    else if (dice.chance(0.2)) options.delay = dice.pick([300, 2500, 20_000])
    if (dice.chance(0.2)) options.priority = dice.below(3)
    if (dice.chance(0.3)) options.group = dice.pick(['g', 'h'])
    const parent = this.#someId()
    if (dice.chance(0.15)) return { ...options, key: 'k', replace: dice.chance(0.7) }
    if (options.eta === undefined && dice.chance(0.2)) {
      options.expires = Number(options.delay ?? 0) + dice.pick([500, 4000])
    }
    return parent && dice.chance(0.15) ? { ...options, after: [parent] } : options
  }

  #mishap(client: Client): void {
    const { dice } = this.world
    const mishap = dice.pick(MISHAPS)
    this.world.note(mishap)
    if (mishap === 'hostDies') dice.pick(this.#hosts).crash()
    else if (mishap === 'tabDies') client.crash()
    else if (mishap === 'tabHides') client.isHidden = true
    else if (mishap === 'diskFills') this.#disk.isFull = !this.#disk.isFull
    else if (mishap === 'clockJumps') this.world.jump()
    else client.line.cutForAWhile()
  }

  /** Brings the clock to the latest that it has shown, and so to every time that was named. */
  #catchUpWithClock(): void {
    const { scheduler } = this.world
    scheduler.jump(scheduler.wallSince(0).latest - scheduler.now)
  }
}
