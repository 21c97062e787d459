import assert from 'node:assert/strict'
import type { Stats } from '../src/api/job.ts'
import type { PushOptions } from '../src/api/options.ts'
import type { Queue } from '../src/api/queue.ts'
import { MAX_INLINE_CHARS } from '../src/limits.ts'
import type { Bytes } from '../src/storage/store.ts'
import { audit } from './audit.ts'
import type { Events } from './commits.ts'
import { Disk } from './disk.ts'
import { type Host, hostsOn } from './host.ts'
import { DAMAGED_ITEM, INJECTED } from './ledger.ts'
import { LATEST_MESSAGE_MS, queueOn } from './line.ts'
import type { World } from './world.ts'

/** By the start of their keys: pages and their indexes, large items, the spare, and the journal. */
const KINDS = ['p/', 'p/', 'p/', 'p/', 'v/', 'y/', 'z/']
/** With these a job says that damage has stopped the job that it waited for. */
const PARENT_ERRORS = ['ParentForgotten', 'ParentFailed', 'ParentCancelled']

/** Bits flip in the stored records of a busy queue. Every job ends, or is reported. */
export async function simulateDamage(world: World): Promise<void> {
  const simulation = new Simulation(world)
  await simulation.storm()
  await simulation.balance(await simulation.drain())
}

class Simulation {
  readonly #world: World
  readonly #disk: Disk
  readonly #hosts: Host[]
  readonly #queues: Queue<string>[]
  readonly #events: Events = []
  /** The ids of the jobs that a handler has seen. */
  readonly #run = new Set<string>()
  readonly #flips: { key: string; bit: number; record: Bytes | undefined }[] = []
  /** Set once a commit has been damaged. It is undone, and what that cost cannot be counted. */
  #hasLostCommit = false

  constructor(world: World) {
    this.#world = world
    this.#disk = new Disk(world, true, {
      follow: async (_store, _round, events) => void this.#events.push(...events),
    })
    this.#hosts = hostsOn(world, this.#disk, world.dice.pick([1, 1, 2]))
    this.#queues = this.#hosts.map((host) => queueOn(world, host))
  }

  async storm(): Promise<void> {
    const { dice, scheduler } = this.#world
    for (let flips = dice.pick([1, 1, 2, 3]); flips > 0; flips--) {
      for (let left = dice.pick([8, 25]); left > 0; left--) {
        const queue = dice.pick(this.#queues)
        if (dice.chance(0.7)) this.#push(queue)
        else this.#work(queue, dice.pick([1, 3, 8]))
        await scheduler.run(dice.below(200))
      }
      for (let left = dice.pick([1, 4]); left > 0; left--) await this.#flip()
      // A running engine has most of its pages in memory.
      for (const host of this.#hosts) if (dice.chance(0.7)) host.crash()
    }
  }

  async drain(): Promise<Stats> {
    const world = this.#world
    const { scheduler, ledger } = world
    world.isCalm = true
    await scheduler.run(3 * LATEST_MESSAGE_MS)
    const [queue] = this.#queues as [Queue<string>]
    this.#work(queue, Infinity)
    let stats: Stats | undefined
    const tidy = async (): Promise<void> => {
      for (const { id, error } of (await queue.list({ state: 'failed', items: false })).jobs) {
        const isReport =
          error?.message.includes(DAMAGED_ITEM) || PARENT_ERRORS.includes(error?.name ?? '')
        ledger.check(isReport, `job ${id} failed: ${error?.name}`)
        await queue.cancel(id)
      }
      stats = await queue.stats()
    }
    for (let rounds = 0; stats?.outstanding !== 0; rounds++) {
      assert(rounds < 30, 'a damaged queue does not drain')
      tidy().catch((error) => scheduler.fail(error))
      await scheduler.run(40_000)
    }
    return stats
  }

  async balance({ lost }: Stats): Promise<void> {
    const { scheduler, ledger, tally } = this.#world
    const idsOf = (...types: string[]): string[] =>
      this.#events.flatMap(([type, id]) => (types.includes(type) ? id : []))
    const [pushed, ended] = [idsOf('pushed'), idsOf('done', 'superseded', 'cancelled')]
    for (const id of idsOf('done')) assert(this.#run.has(id), `job ${id} is done, yet never ran`)
    if (!this.#hasLostCommit) {
      assert.equal(new Set(ended).size, ended.length, 'a job came back after it had ended')
      const promise = `of ${pushed.length} jobs, ${ended.length} ended and ${lost} were reported lost`
      assert.equal(ended.length + lost, pushed.length, promise)
    }
    if (lost > 0) this.#world.note('jobsLost')
    // Only `lost` outlives an engine that dies, or is told that its commit failed, before it speaks.
    const maySpeak = !(
      tally.crashAfterStorage ||
      tally.commitLandsButFails ||
      tally.commitOfTheDead
    )
    assert(lost === 0 || ledger.damageReports > 0 || !maySpeak, 'onError heard of no loss')

    // The audit reads every record, and the queue finds only the damage that it comes to.
    for (const { key, bit, record } of this.#flips) {
      if ((await this.#disk.records.get([key]))[0] === record) await this.#disk.flip(key, bit)
    }
    await audit(this.#disk.records, scheduler.now)
  }

  #push(queue: Queue<string>): void {
    const { dice, ledger } = this.#world
    const parent = dice.pick(ledger.entries.slice(-8))?.id
    const options = dice.pick<PushOptions>([
      {},
      { name: 'named' },
      { priority: dice.below(5) },
      { delay: 2000 },
      { group: 'g' },
      { key: 'k', replace: true },
      { after: parent ? [parent] : [] },
    ])
    const entries = Array.from({ length: dice.pick([1, 3, 5]) }, (_, at) =>
      ledger.newEntry(options, at === 0 && dice.chance(0.2) ? MAX_INLINE_CHARS : 0),
    )
    const items = entries.map(({ item }) => item)
    queue.pushMany(items, { ...options, backoff: 100 }).then(
      (ids) => entries.map((entry, at) => Object.assign(entry, { id: ids[at] })),
      (error) => ledger.explained(error),
    )
  }

  #work(queue: Queue<string>, limit: number): void {
    const world = this.#world
    const { ledger, dice } = world
    const handle = (item: string, { id }: { id: string }): void => {
      const isWhole = ledger.entries[Number.parseInt(item, 10)]?.item === item
      ledger.check(isWhole, `item ${item.slice(0, 9)} came back changed`)
      if (!world.isCalm && dice.chance(0.2)) throw new Error(INJECTED)
      this.#run.add(id)
    }
    queue.work(handle, { limit, concurrency: 3 })
  }

  async #flip(): Promise<void> {
    const { dice, ledger } = this.#world
    const { records } = this.#disk
    const kind = dice.pick(KINDS)
    const keys = (await records.tail('')).map(([key]) => key)
    const key = dice.pick(keys.filter((each) => each.startsWith(kind)))
    // With both a checkpoint and its spare damaged, only `clear` and `destroy` work.
    const isLastCopy = kind >= 'y/' && ledger.damaged.some((each) => each >= 'y/')
    if (key === undefined || isLastCopy || ledger.damaged.includes(key)) return
    const bit = dice.below(2 ** 20)
    await this.#disk.flip(key, bit)
    this.#flips.push({ key, bit, record: (await records.get([key]))[0] })
    this.#hasLostCommit ||= kind === 'z/' && key !== keys.find((each) => each.startsWith(kind))
    ledger.damaged.push(key)
    this.#world.note('bitFlips')
  }
}
