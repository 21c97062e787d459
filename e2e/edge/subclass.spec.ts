import { expect } from '@playwright/test'
import { listQueues } from 'dueq/client'
import { SECRET, until } from './lab.ts'
import { shopTests } from './shop-tests.ts'
import { testOn } from './strict/fixture.ts'

const test = testOn('subclasses.ts', ['Shop'])

shopTests(test)

test("a subclass's deleteAll takes its queue off the list", async ({ lab }) => {
  const listed = () => listQueues({ url: `${lab.url}/Shop`, token: SECRET, prefix: lab.name })
  await lab.queueIn('Shop').push(1)
  expect(await listed()).toEqual([lab.name])
  await lab.object('Shop').deleteAll()
  await until(listed).toEqual([])
})
