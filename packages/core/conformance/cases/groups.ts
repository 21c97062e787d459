import { expect } from 'chai'
import type { Cases } from '../backend.ts'
import { drain, itemsOf, range, refused, sleep, stateOf, take, untilCount } from '../helpers.ts'

const group = 'note-1'

export const groups: Cases = {
  async 'a group runs one job at a time, and other groups go on'({ q, open }) {
    await q.pushMany(['a1', 'a2', 'b1', 'b2'], (item) => ({ group: item[0] }))
    await q.push('free')
    const leases = await q.reserveMany(9)
    expect(itemsOf(leases)).deep.equal(['a1', 'b1', 'free'])
    expect([await open().pop(), await q.count('blocked')]).deep.equal([undefined, 2])
    await leases[1]?.ack()
    expect(itemsOf(await q.reserveMany(9))).deep.equal(['b2'])
  },

  async 'a group goes by due time and then push order, whatever the priority'({ q }) {
    await q.push('next month', { group, eta: '+1 month' })
    await q.push('first', { group, priority: 500 })
    await q.push('second', { group, priority: 1 })
    await q.push('overdue', { group, eta: '-1 hour', priority: 900 })
    expect(await q.popMany(9)).deep.equal(['overdue', 'first', 'second'])
  },

  async 'a job that has started keeps the head through its retries'({ q, reopen }) {
    const [head] = await q.pushMany(['head', 'next'], { group, backoff: '1h' })
    await (await take(q)).fail('x')
    await q.push('overdue', { group, eta: '-1 hour' })
    const again = await reopen()
    expect(await again.pop()).equal(undefined)
    await again.retry(head as string)
    await (await take(again)).release({ delay: '1h' })
    expect(await again.pop()).equal(undefined)
    await again.retry(head as string)
    expect(await drain(again)).deep.equal(['head', 'overdue', 'next'])
  },

  async 'a job that fails for good blocks its group until it is retried'({ q }) {
    const create = await q.push('create', { group })
    await (await take(q)).abort('x')
    const update = await q.push('update', { group })
    expect([await q.pop(), await stateOf(q, update)]).deep.equal([undefined, 'blocked'])
    await q.retry(create, { item: 'corrected' })
    expect(await drain(q)).deep.equal(['corrected', 'update'])
  },

  async 'removing the failed job lets its group go on'({ q }) {
    for (const remove of [(id: string) => q.cancel(id), () => q.clear('failed')]) {
      const [create] = await q.pushMany(['create', 'update'], { group })
      await (await take(q)).abort('x')
      await remove(create as string)
      expect(await drain(q)).deep.equal(['update'])
    }
  },

  async "groupFailure: 'continue' lets the rest go on, for a job or the queue"({ q }) {
    await q.push(0, { group, groupFailure: 'continue' })
    await q.pushMany([1, 2, 3], { group })
    await (await take(q)).abort('x')
    await (await take(q)).abort('x')
    expect(await q.pop()).equal(undefined)
    await q.configure({ groupFailure: 'continue' })
    await (await take(q)).abort('x')
    expect([await drain(q), await q.count('failed')]).deep.equal([[3], 3])
  },

  async 'a retried job waits for the member that is running'({ q }) {
    const [first] = await q.pushMany(range(3), { group, groupFailure: 'continue' })
    await (await take(q)).abort('x')
    const running = await take(q)
    await q.retry(first as string)
    expect(await q.pop()).equal(undefined)
    await running.ack()
    expect(await drain(q)).deep.equal([0, 2])
  },

  async 'cancelling or putting off a waiting member keeps the rest in order'({ q }) {
    const ids = await q.pushMany(range(5), { group })
    await q.cancel(ids[2] as string)
    await q.reschedule(ids[0] as string, '+1 hour')
    await q.cancel(ids[1] as string)
    expect(await drain(q)).deep.equal([3, 4])
  },

  async 'a push that supersedes the failed head takes its place'({ q }) {
    await q.push('create', { group, key: 'create' })
    await q.push('update', { group })
    await (await take(q)).abort('x')
    await q.push('create again', { group, key: 'create' })
    expect(await drain(q)).deep.equal(['create again', 'update'])
  },

  async 'several consumers keep each group in order'({ q, open }) {
    const logs: string[][] = [[], [], []]
    const handler = async (item: number): Promise<void> => {
      logs[item % 3]?.push(`start ${item}`)
      await sleep(item % 4)
      logs[item % 3]?.push(`end ${item}`)
    }
    for (const _ of range(2)) open<number>().work(handler, { concurrency: 4 })
    await q.pushMany(range(18), (item) => ({ group: `g${item % 3}` }))
    await untilCount(q, undefined, 0)
    for (const [at, log] of logs.entries()) {
      expect(log).deep.equal(range(6).flatMap((n) => [`start ${3 * n + at}`, `end ${3 * n + at}`]))
    }
  },

  async 'with inOrder, later jobs wait out a delay'({ q }) {
    const save = await q.push('save', { group: 'g', inOrder: true, delay: '1h' })
    await q.push('submit', { group: 'g' })
    expect(await q.pop()).equal(undefined)
    await q.retry(save)
    expect(await drain(q)).deep.equal(['save', 'submit'])
  },

  async 'inOrder needs a group, but as a default it passes over jobs with none'({ q, open }) {
    await refused(q.push(0, { inOrder: true }), 'INVALID_ARGUMENT', 'group')
    const ordered = open({ inOrder: true })
    await ordered.pushMany([1, 2, 3], (_, at) => [{ group: 'g', delay: '1h' }, { group: 'g' }][at])
    expect(await drain(q)).deep.equal([3])
  },
}
