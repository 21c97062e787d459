import { env } from 'cloudflare:workers'
import { expect, test } from 'vitest'

test('an attached queue runs a delayed job', async () => {
  const shop = env.SHOP.getByName('shop')
  await shop.order('A', { delay: 100 })
  await expect.poll(() => shop.shipped(), { timeout: 30_000 }).toEqual(['A'])
})
