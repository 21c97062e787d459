import { expect, test } from 'vitest'
import { Driver } from '../../../simulation/driver.ts'
import { SEAL } from '../../../simulation/sample.ts'
import { seededRandom } from '../../random.ts'

test('a wait keeps its length if the clock is put right between sealing and sending', async () => {
  const [local, remote] = [new Driver(), new Driver({ random: seededRandom(2) })]
  local.now += 365 * 86_400_000
  await local.push('j1', { delay: 5000 })
  const batch = await local.call(SEAL)
  await remote.call({ op: 'accept', ...batch, sentAt: remote.now })
  await remote.pass(5000)
  expect(await remote.jobs()).toMatchObject([{ state: 'ready' }])
})
