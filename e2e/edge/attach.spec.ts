import { expect } from '@playwright/test'
import { until } from './lab.ts'
import { evict, logOf, shopTests } from './shop-tests.ts'
import { testOn } from './strict/fixture.ts'

const test = testOn('attached.ts', ['Shop', 'Upgraded', 'Bare'])

shopTests(test)

test('a class with no alarm method runs its delayed jobs', async ({ lab }) => {
  await lab.object('Bare').add('later', { delay: 200 })
  await logOf(lab).toEqual(['later'])
})

test('an alarm that was set before the class had a queue still rings', async ({ lab }) => {
  const object = lab.object('Upgraded')
  await object.remind(1500)
  await lab.call('/flag', lab.name, true)
  await evict(object)
  await object.add('job', { delay: 50 })
  await until(async () => (await lab.call('/log', lab.name)).sort()).toEqual(['alarm', 'job'])
})

test("an alarm that a base class's constructor sets displaces no job @long", async ({ lab }) => {
  const object = lab.object('Upgraded')
  await lab.call('/flag', lab.name, true)
  await object.add('job', { delay: 3000 })
  await lab.call('/flag', lab.name, 'early')
  await evict(object)
  await object.realAlarm()
  await logOf(lab).toEqual(expect.arrayContaining(['alarm', 'job']))
})

test('the queue can be used again after close and destroy', async ({ lab }) => {
  const shop = lab.object('Shop')
  for (const method of ['close', 'destroy']) {
    await shop.tryAdd(method)
    await shop.ask(method)
  }
  await shop.tryAdd('after')
  expect((await shop.contents()).jobs).toEqual(['after'])
})

test('mistakes in attachQueue are named', async ({ lab }) => {
  const { attach } = lab.object('Bare')
  await expect(attach('this', {})).rejects.toThrow('takes this.ctx')
  await expect(attach('ctx', { concurrency: 2 })).rejects.toThrow('Unknown option "concurrency"')
  await expect(attach('ctx', { handle: 1 })).rejects.toThrow('handle must be a function')
  await expect(attach('ctx', {})).rejects.toThrow('has a queue already')
})
