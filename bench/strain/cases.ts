// Inputs that are large in one way each. A case builds its queue, and returns the part to measure.
import assert from 'node:assert/strict'
import { setTimeout } from 'node:timers/promises'
import { exportQueue, importQueue, type Lease, type PushOptions, type Queue } from 'dueq'
import type { FileStore } from './file-store.ts'

export interface Rig {
  queue: Queue
  store: FileStore
  /** What `onError` has heard. */
  errors: unknown[]
  /** Another queue, on a store of its own. */
  openOther(): Queue
  /** Closes `queue`, and opens it again from what is stored. */
  reopen(): Promise<Queue>
  skipTime(byMs: number): void
}

type Case = (rig: Rig, size: number) => Promise<() => Promise<void>>

const HOUR_MS = 3_600_000
const range = (length: number): number[] => Array.from({ length }, (_, at) => at)

async function pushAll(
  queue: Queue,
  count: number,
  item: (at: number) => unknown,
  options: (at: number) => PushOptions,
): Promise<void> {
  for (let from = 0; from < count; from += 2000) {
    const numbers = range(Math.min(2000, count - from)).map((at) => from + at)
    await queue.pushMany(numbers.map(item), (_, at) => options(from + at))
  }
}

async function take(queue: Queue): Promise<Lease> {
  return (await queue.reserve({ lease: '1 day' })) as Lease
}

export async function until(isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone())) await setTimeout(20)
}

async function popAll(queue: Queue): Promise<number> {
  let count = 0
  for (let items = [0] as unknown[]; items.length > 0; count += items.length) {
    items = await queue.popMany(2000)
  }
  return count
}

/** Each leaves a first job, and `size` that depend on it. */
const SHAPES = {
  async children(queue: Queue, first: string, size: number): Promise<void> {
    await pushAll(queue, size, Number, () => ({ after: [first] }))
  },
  async chain(queue: Queue, first: string, size: number): Promise<void> {
    // As an export has them, since a push has to wait for the id of the one before it.
    const idOf = (at: number): string => (at < 0 ? first : `link-${String(at).padStart(7, '0')}`)
    const times = { priority: 100, createdAt: Date.now(), eta: Date.now() }
    function* lines(): Generator<string> {
      for (let at = 0; at < size; at++) {
        const job = {
          id: idOf(at),
          state: 'blocked',
          item: at,
          order: at + 2,
          after: [idOf(at - 1)],
        }
        yield `${JSON.stringify({ ...job, ...times })}\n`
      }
    }
    await importQueue(queue, lines())
  },
}

const failsAll = (queue: Queue, count: number): Promise<void> =>
  until(async () => (await queue.count('failed')) === count)

/** Each ends the first job, and checks what becomes of the rest. */
export const ENDINGS = {
  async acknowledged({ queue }: Rig, _: string, size: number): Promise<void> {
    await (await take(queue)).ack()
    let popped = 0
    await until(async () => {
      popped += await popAll(queue)
      return popped === size
    })
  },
  async failed({ queue }: Rig, _: string, size: number): Promise<void> {
    await (await take(queue)).abort('no good')
    await failsAll(queue, size + 1)
  },
  async expired({ queue, skipTime }: Rig, _: string, size: number): Promise<void> {
    skipTime(2 * HOUR_MS)
    await failsAll(queue, size + 1)
  },
  async cancelled({ queue }: Rig, first: string, size: number): Promise<void> {
    await queue.cancel(first)
    await failsAll(queue, size)
  },
  async cleared({ queue }: Rig, _: string, size: number): Promise<void> {
    assert.equal(await queue.clear('blocked'), size)
    assert.equal((await queue.stats()).outstanding, 1)
  },
}

function cascade(shape: keyof typeof SHAPES, ending: keyof typeof ENDINGS): Case {
  return async (rig, size) => {
    const first = await rig.queue.push('first', { expires: HOUR_MS })
    await SHAPES[shape](rig.queue, first, size)
    return () => ENDINGS[ending](rig, first, size)
  }
}

function names(count: number, wanted?: string[]): Case {
  return async ({ queue, reopen }, size) => {
    await pushAll(
      queue,
      size,
      (at) => String(at).padEnd(2000),
      (at) => ({ name: `n${at % count}` }),
    )
    const again = await reopen()
    return async () => {
      for (let at = 0; at < 100; at++) assert.ok(await again.pop({ names: wanted }))
    }
  }
}

export const CASES: Record<string, Case> = {
  ...Object.fromEntries(
    Object.keys(SHAPES).flatMap((shape) =>
      Object.keys(ENDINGS).map((ending) => [
        `${shape}, ${ending}`,
        cascade(shape as keyof typeof SHAPES, ending as keyof typeof ENDINGS),
      ]),
    ),
  ),

  async 'retries with 30 KB errors'({ queue, skipTime }, size) {
    await pushAll(queue, size, Number, () => ({ backoff: HOUR_MS }))
    for (let failed = 0; failed < size; failed += 100) {
      await Promise.all((await queue.reserveMany(100)).map((each) => each.fail('e'.repeat(30_000))))
    }
    return async () => {
      skipTime(2 * HOUR_MS)
      await until(async () => (await queue.count('ready')) === size)
    }
  },

  async 'pushes after a 60 KB result'({ queue }, size) {
    const after = [await queue.push('parent')]
    await (await take(queue)).ack('r'.repeat(60_000))
    return async () => {
      for (let pushed = 0; pushed < size; pushed += 10_000) {
        await queue.pushMany(range(10_000), { after })
      }
    }
  },

  '100 pops, 1 name': names(1),
  '100 pops, 300 names': names(300),
  '100 pops, 1,000 names': names(1000),
  '100 pops, 3 of 1,000 names': names(1000, ['n7', 'n500', 'n999']),

  async 'a key replaced after each failure'({ queue }, size) {
    const options = { key: 'k', replace: true, backoff: HOUR_MS }
    const first = await queue.push(0, options)
    await queue.push('dependant', { after: [first] })
    return async () => {
      for (let at = 1; at <= size; at++) {
        await (await take(queue)).fail('no')
        await queue.push(at, options)
      }
      const text = await new Response(exportQueue(queue)).text()
      assert.match(text, /"jobs":2\b/)
    }
  },

  async 'pending results'({ queue }, size) {
    const ids: string[] = []
    while (ids.length < size) ids.push(...(await queue.pushMany(range(2000))))
    return async () => {
      const results = Promise.all(ids.map((id) => queue.result(id)))
      await queue.work((item) => item, { concurrency: 100, untilEmpty: true }).done
      assert.equal((await results).length, ids.length)
    }
  },

  async 'waiting pops'({ queue }, size) {
    return async () => {
      const popped = Promise.all(range(size).map(() => queue.pop({ wait: Infinity })))
      for (let pushed = 0; pushed < size; pushed += 10) await queue.pushMany(range(10))
      assert.equal((await popped).length, size)
    }
  },

  async 'an export of schedules of 10 KB'({ queue, openOther }, size) {
    const options = { every: '1 day', item: 's'.repeat(10_000) }
    for (let from = 0; from < size; from += 100) {
      await Promise.all(range(100).map((at) => queue.schedule(`s${from + at}`, options)))
    }
    return async () => {
      const other = openOther()
      await importQueue(other, exportQueue(queue))
      assert.ok(await other.unschedule(`s${size - 1}`))
    }
  },

  async 'an export of ready names'({ queue, openOther, skipTime }, size) {
    await pushAll(queue, size, Number, (at) => ({ name: `n${at}`, delay: HOUR_MS }))
    skipTime(2 * HOUR_MS)
    await until(async () => (await queue.count('ready')) === size)
    return async () =>
      assert.equal((await importQueue(openOther(), exportQueue(queue))).imported, size)
  },

  async 'a damaged page of jobs'({ queue, store, errors, reopen }, size) {
    await pushAll(
      queue,
      size,
      (at) => `job ${at}`.padEnd(150),
      () => ({}),
    )
    store.flipBit((text) => text.includes('j"job '))
    const again = await reopen()
    return async () => {
      const popped = await popAll(again)
      const { lost } = await again.stats()
      assert.ok(
        lost > 0 && lost < 300 && popped + lost === size,
        `${popped} ran, ${lost} were lost`,
      )
      assert.equal(errors.splice(0).length, 1)
    }
  },
}
