// Requests arrive in the order in which the user acted, and not after their time.
import { expect, test } from 'vitest'
import { setUp } from '../../../../e2e/outbox/rig.ts'

const MINUTE = 60_000
const save = (body) => ({ method: 'PUT', body, key: 'draft', replace: true, delay: '2 seconds' })
const sent = (api) => api.seen.map(({ path, body }) => `${path} ${body}`.trim())

test('a save that is put off goes before the submit that follows it', async () => {
  const { api, send, pass } = await setUp()
  await send('/save', save('a'))
  await send('/save', save('ab'))
  await send('/submit')
  await pass(MINUTE)
  expect(sent(api)).toEqual(['/save ab', '/submit'])
})

test.each([
  ['before it is due', []],
  ['while it is held', ['drop']],
])('an edit after the submit neither overtakes it nor drops the save, %s', async (_, script) => {
  const { api, send, pass } = await setUp()
  api.script.push(...script)
  await send('/save', save('submitted'))
  await pass(script.length * 2000)
  await send('/submit')
  await send('/save', save('later'))
  await send('/save', save('latest'))
  await pass(MINUTE)
  expect(sent(api).slice(script.length)).toEqual(['/save submitted', '/submit', '/save latest'])
})

test.each([[{ delay: undefined, eta: 'tomorrow' }], [{ delay: '1 day', inOrder: false }]])(
  'a request that is replaced with %j holds nothing up',
  async (options) => {
    const { api, send, pass } = await setUp()
    await send('/reminder', save(''))
    await send('/reminder', { ...save(''), ...options })
    await send('/next')
    await pass(MINUTE)
    expect(api.paths).toEqual(['/next'])
  },
)

test('no attempt starts after expires', async () => {
  const { api, queue, box, send, pass } = await setUp({ backoff: '4 seconds' })
  api.script.push('drop')
  const { id } = await send('/stale', { expires: '1 second' })
  await send('/next')
  await pass(3000)
  await box.retryNow()
  await pass(MINUTE)
  expect(api.paths).toEqual(['/stale', '/next'])
  expect(await queue.get(id)).toMatchObject({ state: 'failed', error: { name: 'Expired' } })
})

test('a wake-up does not revive a request that fails while it looks', async () => {
  const { api, queue, box, send, settled } = await setUp()
  api.script.push('drop', 422)
  const { id, response } = await send('/')
  await settled()
  const list = queue.list.bind(queue)
  queue.list = async (options) => {
    queue.list = list
    const page = await list(options)
    // As another tab would.
    await queue.retry(id)
    await response().catch(() => {})
    return page
  }
  await box.retryNow()
  await settled()
  expect([(await queue.get(id))?.state, api.seen.length]).toEqual(['failed', 2])
})
