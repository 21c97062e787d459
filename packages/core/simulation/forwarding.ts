import assert from 'node:assert/strict'
import type { PushOptions } from '../src/api/options.ts'
import type { Queue } from '../src/api/queue.ts'
import { forward } from '../src/forward/forward.ts'
import type { Forwarder } from '../src/forward/types.ts'
import { audit } from './audit.ts'
import { Client } from './client.ts'
import { CommitReader } from './commits.ts'
import { Disk } from './disk.ts'
import { type Host, hostsOn } from './host.ts'
import { LATEST_MESSAGE_MS } from './line.ts'
import { type Address, Remote } from './remote.ts'
import type { World } from './world.ts'

const OWNERS = ['first', 'second']
const MISHAPS = ['hostDies', 'remoteDies', 'tabDies', 'lineCut', 'offline', 'clockJumps'] as const
/** Longer than the difference between two clocks that a remote overlooks. */
const LONG_DELAY_MS = 5 * 60_000

/** A tab that forwards to one remote. */
interface Tab {
  client: Client
  remote: Remote
  remoteQueue: Queue<string>
  forwarder: Forwarder
}

/** Two users share one device, whose tabs forward one local queue to two remotes. */
export async function simulateForwarding(world: World): Promise<void> {
  const simulation = new Simulation(world)
  await simulation.storm()
  await simulation.drain()
}

class Simulation {
  readonly #world: World
  readonly #disk: Disk
  readonly #hosts: Host[]
  readonly #remotes: Remote[]
  readonly #addresses = new Map<string, Address>()
  #tabs: Tab[] = []
  #owner = OWNERS[0] as string

  constructor(world: World) {
    this.#world = world
    this.#disk = new Disk(world, true, new CommitReader((commit) => world.ledger.follow(commit)))
    this.#hosts = hostsOn(world, this.#disk, world.dice.pick([1, 1, 2]))
    this.#remotes = ['a', 'b'].map((name) => new Remote(world, name, this.#addresses))
  }

  async storm(): Promise<void> {
    const { dice, scheduler } = this.#world
    const paceMs = dice.pick([10, 200, 2000])
    const mishaps = dice.pick([0, 0.1, 0.2])
    for (let left = dice.pick([12, 20, 30]); left > 0; left--) {
      while (this.#tabs.length < 2) this.#open(dice.pick(this.#remotes))
      const tab = dice.pick(this.#tabs)
      if (dice.chance(mishaps)) this.#mishap(tab)
      else if (dice.chance(0.75)) this.#push(tab)
      else if (dice.chance(0.7)) this.#signIn(dice.pick(OWNERS))
      else this.#close(tab)
      if (dice.chance(0.6)) await scheduler.run(dice.below(paceMs))
    }
    await scheduler.run(dice.pick([100, 5000]))
  }

  /** With the faults over, each user's jobs must reach each remote while the others' still wait. */
  async drain(): Promise<void> {
    const world = this.#world
    const { scheduler, ledger } = world
    world.isCalm = true
    for (const tab of this.#tabs) this.#close(tab)
    await scheduler.run(2 * LATEST_MESSAGE_MS + 150_000)
    for (const remote of this.#remotes) {
      remote.isOffline = false
      const tab = this.#open(remote)
      for (const owner of OWNERS) {
        this.#signIn(owner)
        await scheduler.run(5000)
        for (const job of ledger.jobs.values()) {
          const address = this.#addresses.get(ledger.entryOf(job)?.item as string)
          const isOwn = address?.remote === remote.name && address.owner === owner
          assert(!isOwn, `the ${job.state} job ${job.id} was not forwarded`)
        }
      }
      this.#close(tab)
    }
    // A delay may start again at a step back, at the remote, and behind another in its group.
    await scheduler.run(3 * LONG_DELAY_MS)
    await audit(this.#disk.records, scheduler.now)
    for (const remote of this.#remotes) await remote.balance()
  }

  #open(remote: Remote): Tab {
    const client = new Client(this.#world, this.#world.dice.pick(this.#hosts), {})
    const remoteQueue = remote.open(client, () => this.#owner)
    const forwarder = forward(client.queue, remoteQueue, { owner: () => this.#owner })
    const tab = { client, remote, remoteQueue, forwarder }
    this.#tabs.push(tab)
    return tab
  }

  #close(tab: Tab): void {
    this.#tabs = this.#tabs.filter((each) => each !== tab)
    if (!tab.client.isAlive) return
    tab.client.close()
    void tab.remoteQueue.close()
  }

  #signIn(owner: string): void {
    if (owner !== this.#owner) this.#world.note('userChanges')
    this.#owner = owner
    for (const { forwarder } of this.#tabs) forwarder.retryNow()
  }

  #push({ client, remote }: Tab): void {
    const { dice } = this.#world
    const options = dice.pick<PushOptions>([
      {},
      { group: 'g' },
      { group: 'g' },
      { group: 'g', priority: 1 },
      { group: 'g', delay: 2000 },
      { delay: LONG_DELAY_MS },
      { group: 'document', inOrder: true },
      { group: 'document', inOrder: true, key: 'draft', replace: true, delay: 2000 },
    ])
    for (const { item } of client.push(dice.pick([1, 1, 3]), options, dice.chance(0.15))) {
      this.#addresses.set(item, { remote: remote.name, owner: this.#owner })
    }
  }

  #mishap(tab: Tab): void {
    const { dice } = this.#world
    const mishap = dice.pick(MISHAPS)
    this.#world.note(mishap)
    if (mishap === 'hostDies') dice.pick(this.#hosts).crash()
    else if (mishap === 'remoteDies') tab.remote.host.crash()
    else if (mishap === 'lineCut') tab.client.line.cutForAWhile()
    else if (mishap === 'offline') tab.remote.isOffline = !tab.remote.isOffline
    else if (mishap === 'clockJumps') this.#world.jump()
    else {
      tab.client.crash()
      this.#close(tab)
    }
  }
}
